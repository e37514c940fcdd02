//! Other profilers, which are told of each span as it begins and ends.

use crate::Span;

pub fn start() {
    #[cfg(feature = "tracy")]
    tracy_client::Client::start();
}

pub fn end_frame() {
    #[cfg(feature = "tracy")]
    tracy_client::Client::running().iter().for_each(tracy_client::Client::frame_mark);
}

/// One span, open in each of them.
pub struct Sections {
    #[cfg(feature = "tracy")]
    _zone: Option<tracy_client::Span>,
    #[cfg(target_os = "android")]
    _section: atrace::Section,
}

impl Sections {
    pub fn begin(_span: Span) -> Self {
        Self {
            #[cfg(feature = "tracy")]
            _zone: tracy_client::Client::running()
                .map(|client| client.span_alloc(Some(_span.name()), "", "", 0, 0)),
            #[cfg(target_os = "android")]
            _section: atrace::Section::begin(_span),
        }
    }
}

#[cfg(target_os = "android")]
#[expect(unsafe_code, reason = "ATrace is the platform's")]
mod atrace {
    pub struct Section;

    impl Section {
        pub fn begin(span: crate::Span) -> Self {
            // SAFETY: the name is static, and ends in a zero.
            unsafe { ndk_sys::ATrace_beginSection(span.c_name().as_ptr()) };
            Self
        }
    }

    impl Drop for Section {
        fn drop(&mut self) {
            // SAFETY: it ends the section that `begin` began.
            unsafe { ndk_sys::ATrace_endSection() };
        }
    }
}
