//! The process's memory, where the system tells it.

/// A figure of Linux's and Android's `/proc/self/status`, such as `VmRSS:`, in megabytes.
pub fn memory_mb(figure: &str) -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let kilobytes =
        status.lines().find_map(|line| line.strip_prefix(figure))?.split_whitespace().next()?;
    Some(kilobytes.parse::<f64>().ok()? / 1024.0)
}
