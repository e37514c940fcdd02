//! What the process has used, from Linux's `/proc`. Elsewhere the figures are `None`.

use std::fs;

/// Mesa's software rasteriser names its threads so.
const RASTERISER: &str = "llvmpipe";
const OWN_NAME: &str = "/proc/thread-self/comm";

/// Milliseconds on a CPU so far: of all threads, and of those that are not the rasteriser's.
pub fn cpu_ms() -> Option<[f64; 2]> {
    let mut sums = [0.0; 2];
    for thread in fs::read_dir("/proc/self/task").ok()? {
        let folder = thread.ok()?.path();
        let (Ok(name), Ok(times)) =
            (fs::read_to_string(folder.join("comm")), fs::read_to_string(folder.join("schedstat")))
        else {
            continue;
        };
        let milliseconds = leading_number(&times)? / 1e6;
        sums[0] += milliseconds;
        sums[1] += if name.starts_with(RASTERISER) { 0.0 } else { milliseconds };
    }
    Some(sums).filter(|sums| sums[0] > 0.0)
}

/// Some of the rasteriser's threads keep the name of the thread that made the device. While
/// `make_device` runs, that name is one which marks them.
pub fn as_rasteriser<T>(make_device: impl FnOnce() -> T) -> T {
    let Ok(name) = fs::read_to_string(OWN_NAME) else { return make_device() };
    _ = fs::write(OWN_NAME, format!("{RASTERISER}-device"));
    let made = make_device();
    _ = fs::write(OWN_NAME, name.trim_end());
    made
}

fn leading_number(text: &str) -> Option<f64> {
    text.split_whitespace().next()?.parse().ok()
}
