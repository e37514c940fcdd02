//! One HTML page, with no script, from a benchmark's trace.

use quick_xml::escape::escape;
use serde_json::Value;

/// Android's own bounds for a slow frame and a frozen one, in milliseconds.
const SLOW: f64 = 1000.0 / 60.0;
const FROZEN: f64 = 700.0;
const SLOWEST_LISTED: usize = 5;
/// The time of a frame that is in no span.
const BETWEEN: &str = "between spans";
const COLORS: [&str; 10] = [
    "#e15759", "#b07aa1", "#f28e2b", "#edc948", "#59a14f", "#76b7b2", "#9c755f", "#4e79a7",
    "#a0cbe8", "#d0d0d0",
];
const STYLE: &str = "body{font:15px/1.45 system-ui,sans-serif;max-width:1040px;margin:2em auto;padding:0 1em;color:#222}\
table{border-collapse:collapse;margin:1em 0}td,th{padding:.25em .7em;border-bottom:1px solid #ddd;text-align:right}\
td:first-child,th:first-child,.words td,.words th{text-align:left}svg{width:100%;background:#fafafa}text{font-size:12px}\
i{display:inline-block;width:.8em;height:.8em;margin-right:.3em}span{margin-right:1em;white-space:nowrap}\
.worse{color:#c0262d}.better{color:#197a38}small{display:block}";

struct Frame<'a> {
    ms: f64,
    spans: Vec<(&'a str, f64)>,
}

struct Scene<'a> {
    name: &'a str,
    figures: &'a Value,
    frames: Vec<Frame<'a>>,
}

fn scenes(trace: &Value) -> Vec<Scene<'_>> {
    fn frame(event: &Value) -> Frame<'_> {
        let ms = event["dur"].as_f64().unwrap_or(0.0) / 1000.0;
        let spans = event["args"].as_object().into_iter().flatten();
        let mut spans: Vec<_> =
            spans.map(|(name, time)| (name.as_str(), time.as_f64().unwrap_or(0.0))).collect();
        spans.push((BETWEEN, (ms - spans.iter().map(|span| span.1).sum::<f64>()).max(0.0)));
        Frame { ms, spans }
    }
    let listed = |pointer| trace.pointer(pointer).and_then(Value::as_array).into_iter().flatten();
    let scenes = (1..).zip(listed("/metadata/figures")).map(|(thread, figures)| Scene {
        name: figures["scene"].as_str().unwrap_or("?"),
        figures,
        frames: listed("/traceEvents")
            .filter(|event| event["name"] == "frame" && event["tid"] == thread)
            .map(frame)
            .collect(),
    });
    scenes.filter(|scene| !scene.frames.is_empty()).collect()
}

fn quantile(figures: impl Iterator<Item = f64>, percent: usize) -> f64 {
    let mut sorted: Vec<_> = figures.collect();
    sorted.sort_by(f64::total_cmp);
    sorted[(sorted.len() * percent).div_ceil(100) - 1]
}

impl Scene<'_> {
    /// Each is the better for being lower.
    fn summary(&self) -> [(&'static str, Option<f64>); 9] {
        let times = || self.frames.iter().map(|frame| frame.ms);
        let over = |bound: f64| Some(times().filter(|&ms| ms > bound).count() as f64);
        [
            ("p50 ms", Some(quantile(times(), 50))),
            ("p99 ms", Some(quantile(times(), 99))),
            ("Slow frames", over(SLOW)),
            ("Frozen frames", over(FROZEN)),
            ("CPU ms", self.figures["cpu_ms"].as_f64()),
            ("GPU ms, last frame", self.figures["gpu_ms"].as_f64()),
            ("Draw calls", self.figures["draw_calls"].as_f64()),
            ("Triangles", self.figures["triangles"].as_f64()),
            ("Upload bytes", self.figures["upload_bytes"].as_f64()),
        ]
    }

    fn usual(&self, span: usize) -> f64 {
        quantile(self.frames.iter().map(|frame| frame.spans[span].1), 50)
    }

    /// A bar for each frame, stacked by span.
    fn plot(&self) -> String {
        let tallest = self.frames.iter().fold(1.25 * SLOW, |tallest, frame| tallest.max(frame.ms));
        let (pitch, rise) = (1000.0 / self.frames.len() as f64, 180.0 / tallest);
        let mut svg =
            String::from("<svg viewBox='0 0 1000 200' role='img' aria-label='Frame times'>");
        for (number, frame) in self.frames.iter().enumerate() {
            let (x, mut y) = (number as f64 * pitch, 200.0);
            for (height, color) in frame
                .spans
                .iter()
                .map(|span| span.1 * rise)
                .zip(COLORS)
                .filter(|&(height, _)| height > 0.05)
            {
                y -= height;
                svg += &format!(
                    "<rect x='{x:.1}' y='{y:.1}' width='{:.1}' height='{height:.1}' fill='{color}'/>",
                    pitch * 0.9
                );
            }
        }
        let line = 200.0 - SLOW * rise;
        svg + &format!(
            "<path d='M0 {line:.1}H1000' stroke='#222' stroke-dasharray='4'/><text x='4' y='13'>The top is {tallest:.0} ms. The line is 60 Hz.</text></svg>"
        )
    }

    /// A frame's cause is the span that is furthest over its own median.
    fn slowest(&self) -> String {
        let usual: Vec<_> = (0..self.frames[0].spans.len()).map(|span| self.usual(span)).collect();
        let mut frames: Vec<_> = (1..).zip(&self.frames).collect();
        frames.sort_by(|a, b| b.1.ms.total_cmp(&a.1.ms));
        let row = |&(number, frame): &(usize, &Frame)| {
            let over = frame
                .spans
                .iter()
                .zip(&usual)
                .max_by(|a, b| (a.0.1 - a.1).total_cmp(&(b.0.1 - b.1)));
            let ((name, ms), usual) = over.expect("there is a span");
            format!(
                "<tr><td>{number}<td>{:.1}<td><b>{}</b>: {ms:.2} ms, usually {usual:.2}",
                frame.ms,
                escape(*name)
            )
        };
        format!(
            "<table class=words><tr><th>Slowest frames<th>ms<th>Where the extra time went{}</table>",
            frames.iter().take(SLOWEST_LISTED).map(row).collect::<String>()
        )
    }

    fn section(&self) -> String {
        let spans = self.frames[0].spans.iter().zip(COLORS).enumerate();
        let key = spans.map(|(span, ((name, _), color))| {
            format!(
                "<span><i style='background:{color}'></i>{} {:.2}</span> ",
                escape(*name),
                self.usual(span)
            )
        });
        format!(
            "<h2>{}</h2>{}<p>Median ms: {}{}",
            escape(self.name),
            self.plot(),
            key.collect::<String>(),
            self.slowest()
        )
    }
}

fn cell(now: Option<f64>, before: Option<f64>) -> String {
    let shown = |figure: f64| (figure * 100.0).round() / 100.0;
    let Some(now) = now else { return "<td>unavailable".into() };
    let class = |before: f64| match now / before {
        1.1.. => "worse",
        ..0.9 => "better",
        _ => "same",
    };
    let was = before
        .map(|before| format!("<small class={}>was {}</small>", class(before), shown(before)));
    format!("<td>{}{}", shown(now), was.unwrap_or_default())
}

fn device(trace: &Value) -> Vec<(&str, &str)> {
    let pairs = trace["metadata"]["device"].as_array().into_iter().flatten();
    let renderer =
        trace["metadata"]["figures"][0]["renderer"].as_str().map(|renderer| ("Renderer", renderer));
    pairs.filter_map(|pair| pair[0].as_str().zip(pair[1].as_str())).chain(renderer).collect()
}

pub fn page(trace: &Value, earlier: Option<&Value>) -> String {
    let (now, before, former) = (
        scenes(trace),
        earlier.map(scenes).unwrap_or_default(),
        earlier.map(device).unwrap_or_default(),
    );
    let mut page = format!(
        "<!doctype html><html lang=en><meta charset=utf-8><title>Quintet profile</title><style>{STYLE}</style><h1>Quintet profile</h1><table class=words>"
    );
    for (name, value) in device(trace) {
        let was = former
            .iter()
            .find(|&&(known, was)| known == name && was != value)
            .map(|(_, was)| format!("<small>was {}</small>", escape(*was)));
        page +=
            &format!("<tr><th>{}<td>{}{}", escape(name), escape(value), was.unwrap_or_default());
    }
    page += "</table><table><tr><th>Scene<th>Frames";
    page.extend(now.iter().take(1).flat_map(Scene::summary).map(|(name, _)| format!("<th>{name}")));
    for scene in &now {
        let before = before.iter().find(|before| before.name == scene.name).map(Scene::summary);
        page += &format!("<tr><td>{}<td>{}", escape(scene.name), scene.frames.len());
        page.extend(scene.summary().iter().enumerate().map(|(column, &(_, figure))| {
            cell(figure, before.and_then(|before| before[column].1))
        }));
    }
    page += "</table><p>A slow frame takes over 16.7 ms, and a frozen one over 700. Frames do not wait for the display.";
    page + &now.iter().map(Scene::section).collect::<String>()
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn trace(stall: f64) -> Value {
        let frame = |number| {
            let rules = if number == 3 { stall } else { 0.1 };
            json!({"name": "frame", "tid": 1, "dur": (rules + 10.0) * 1000.0, "args": {"rules": rules, "present": 9.0}})
        };
        json!({"traceEvents": (1..=5).map(frame).collect::<Vec<_>>(), "metadata": {"figures": [{"scene": "<b>.json", "gpu_ms": null}], "device": [["Device", "A & B"]]}})
    }

    #[test]
    fn a_stall_is_named_even_where_another_span_is_longer() {
        let page = page(&trace(8.0), Some(&trace(0.1)));
        assert!(
            page.contains("<tr><td>3<td>18.0<td><b>rules</b>: 8.00 ms, usually 0.10"),
            "{page}"
        );
        assert!(page.contains("<td>1<small class=worse>was 0</small><td>0<small class=same>was 0</small><td>unavailable"));
        assert!(page.contains("&lt;b&gt;.json") && page.contains("A &amp; B"));
        assert!(super::page(&trace(800.0), None).contains("<td>810<td>1<td>1<td>"));
    }
}
