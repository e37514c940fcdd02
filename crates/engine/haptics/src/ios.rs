//! iOS's Taptic Engine. The system applies its own switch.

use objc2::rc::Retained;
use objc2::{MainThreadMarker, MainThreadOnly};
use objc2_ui_kit::{UIImpactFeedbackGenerator, UIImpactFeedbackStyle};

use crate::{Motor, Pulse};

/// One generator for each kind of pulse. They cannot leave the main thread.
pub struct ImpactGenerators {
    main_thread: MainThreadMarker,
    /// Made at the first pulse, by when UIKit has started.
    generators: Option<[Retained<UIImpactFeedbackGenerator>; 3]>,
}

impl ImpactGenerators {
    pub fn new(main_thread: MainThreadMarker) -> Self {
        Self { main_thread, generators: None }
    }
}

impl Motor for ImpactGenerators {
    fn vibrate(&mut self, pulse: Pulse) -> Result<(), String> {
        #[expect(deprecated, reason = "its successor needs iOS 17.5")]
        let make = |style| {
            let generator = UIImpactFeedbackGenerator::initWithStyle(
                UIImpactFeedbackGenerator::alloc(self.main_thread),
                style,
            );
            generator.prepare();
            generator
        };
        let styles = [
            UIImpactFeedbackStyle::Light,
            UIImpactFeedbackStyle::Soft,
            UIImpactFeedbackStyle::Heavy,
        ];
        let generator = &self.generators.get_or_insert_with(|| styles.map(make))[pulse as usize];
        generator.impactOccurred();
        // Keeps the engine awake, so that the next pulse is not late.
        generator.prepare();
        Ok(())
    }
}
