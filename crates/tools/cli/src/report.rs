//! What the commands print. Results go to standard output, and all else to standard error.

use std::fmt::Display;
use std::io::Write;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

/// A reader that has gone, as `head` does, is no fault.
pub fn say(line: impl Display) {
    _ = writeln!(std::io::stdout(), "{line}");
}

pub fn complain(message: impl Display) {
    _ = writeln!(std::io::stderr(), "{message}");
}

/// Named figures on one line, for people.
pub fn listed(figures: &puzzle::Facts) -> String {
    let figure = |(name, value): (&String, &serde_json::Value)| match value
        .as_f64()
        .filter(|_| value.is_f64())
    {
        Some(number) if number < 0.001 && number > 0.0 => format!("{name} {number:.1e}"),
        Some(number) => format!("{name} {}", (number * 1000.0).round() / 1000.0),
        None => {
            format!("{name} {}", if value.is_null() { "none".into() } else { value.to_string() })
        }
    };
    figures.iter().map(figure).collect::<Vec<_>>().join(", ")
}

/// Shown only on a terminal. With no `total`, it shows the time that has passed.
pub fn progress(doing: &'static str, total: Option<usize>) -> ProgressBar {
    let (bar, template) = match total {
        Some(total) => (ProgressBar::new(total as u64), "{msg} {wide_bar} {pos}/{len} {eta}"),
        None => (ProgressBar::new_spinner(), "{msg} {spinner} {elapsed}"),
    };
    let style = ProgressStyle::with_template(template).expect("the template is sound");
    let bar =
        bar.with_style(style).with_message(doing).with_finish(indicatif::ProgressFinish::AndClear);
    if !bar.is_hidden() {
        bar.enable_steady_tick(Duration::from_millis(200));
    }
    bar
}
