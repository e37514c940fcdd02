//! Counting allocations, for benchmarks and for the tests that forbid them.
#![expect(unsafe_code, reason = "an allocator calls the system's")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

thread_local! {
    static ON_THIS_THREAD: Cell<u64> = const { Cell::new(0) };
}
/// One count for all threads would slow the generator, so only a benchmark turns it on.
static COUNTS_ALL: AtomicBool = AtomicBool::new(false);
static ON_ALL_THREADS: AtomicU64 = AtomicU64::new(0);

/// The system's allocator, counted. The counts stay at zero unless it is the global allocator.
pub struct CountingAllocator;

pub fn allocations_on_this_thread() -> u64 {
    ON_THIS_THREAD.get()
}

/// Counted from the first call.
pub fn allocations_on_all_threads() -> u64 {
    COUNTS_ALL.store(true, Relaxed);
    ON_ALL_THREADS.load(Relaxed)
}

fn count() {
    ON_THIS_THREAD.set(ON_THIS_THREAD.get() + 1);
    if COUNTS_ALL.load(Relaxed) {
        ON_ALL_THREADS.fetch_add(1, Relaxed);
    }
}

// SAFETY: `System` does all the allocating, and counting neither allocates nor unwinds.
unsafe impl GlobalAlloc for CountingAllocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count();
        // SAFETY: the caller's promises about `layout` are the ones that `System` needs.
        unsafe { System.alloc(layout) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        count();
        // SAFETY: as for `alloc`.
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn realloc(&self, memory: *mut u8, layout: Layout, new_size: usize) -> *mut u8 {
        count();
        // SAFETY: `memory` came from `System`, with this layout.
        unsafe { System.realloc(memory, layout, new_size) }
    }

    unsafe fn dealloc(&self, memory: *mut u8, layout: Layout) {
        // SAFETY: as for `realloc`.
        unsafe { System.dealloc(memory, layout) }
    }
}
