//! The scene lifecycle, which current SDKs require and winit 0.30 lacks: its window is put into
//! the app's one scene, and again whenever the system reconnects that.

use std::cell::RefCell;

use host::Window;
use objc2::rc::Retained;
use objc2::runtime::NSObjectProtocol;
use objc2::{ClassType, MainThreadMarker, MainThreadOnly, define_class};
use objc2_ui_kit::{
    UIApplication, UIResponder, UIScene, UISceneConnectionOptions, UISceneDelegate, UISceneSession,
    UIView, UIWindow, UIWindowScene, UIWindowSceneDelegate,
};
use winit::raw_window_handle::{HasWindowHandle, RawWindowHandle};

thread_local! {
    /// UIKit makes the delegate, so there is no other way to hand it the window.
    static WINDOW: RefCell<Option<Retained<UIWindow>>> = const { RefCell::new(None) };
}

define_class!(
    // SAFETY: `UIResponder` may be subclassed freely, and this class has no `Drop`.
    #[unsafe(super(UIResponder))]
    #[thread_kind = MainThreadOnly]
    #[name = "QuintetSceneDelegate"]
    struct SceneDelegate;

    // SAFETY: `NSObject` supplies all of it.
    unsafe impl NSObjectProtocol for SceneDelegate {}

    // SAFETY: the method has the protocol's signature.
    unsafe impl UISceneDelegate for SceneDelegate {
        #[unsafe(method(scene:willConnectToSession:options:))]
        fn will_connect(&self, scene: &UIScene, _: &UISceneSession, _: &UISceneConnectionOptions) {
            show_in(scene);
        }
    }

    // SAFETY: all of its methods are optional.
    unsafe impl UIWindowSceneDelegate for SceneDelegate {}
);

/// `Info.plist` names the class, so it must exist before UIKit starts.
pub fn register_delegate() {
    SceneDelegate::class();
}

/// winit makes its window once the app is active, which is after the scene has connected.
pub fn adopt(window: &Window, main_thread: MainThreadMarker) {
    let Ok(RawWindowHandle::UiKit(handle)) = window.window_handle().map(|handle| handle.as_raw())
    else {
        return;
    };
    // SAFETY: the handle points to the window's view, which lives as long as `window` does.
    let view = unsafe { handle.ui_view.cast::<UIView>().as_ref() };
    WINDOW.set(view.window());
    UIApplication::sharedApplication(main_thread)
        .connectedScenes()
        .iter()
        .for_each(|scene| show_in(&scene));
}

fn show_in(scene: &UIScene) {
    if let Some((window, scene)) =
        WINDOW.with_borrow(Clone::clone).zip(scene.downcast_ref::<UIWindowScene>())
    {
        window.setWindowScene(Some(scene));
        window.makeKeyAndVisible();
    }
}
