//! From winit's events to the shell's input.

use scene::{Vec2, vec2};
use shell::Input;
use ui::{Direction, Key, Phase, Pointer};
use winit::dpi::PhysicalPosition;
use winit::event::{
    ElementState, KeyEvent, MouseButton, MouseScrollDelta, TouchPhase, WindowEvent,
};
use winit::keyboard::{self, ModifiersState, NamedKey};

/// The mouse's pointer id. No finger has it.
const MOUSE: u64 = u64::MAX;
const PIXELS_PER_WHEEL_LINE: f32 = 90.0;

#[derive(Default)]
pub struct Translator {
    cursor: Vec2,
    button_down: bool,
    modifiers: ModifiersState,
    /// A window that opens without focus is still being watched, so it is not in the background.
    has_had_focus: bool,
}

impl Translator {
    pub fn translate(&mut self, event: &WindowEvent, mut send: impl FnMut(Input)) {
        match *event {
            WindowEvent::CursorMoved { position, .. } => {
                self.cursor = pixels(position);
                if self.button_down {
                    send(self.mouse(Phase::Move));
                }
            }
            WindowEvent::MouseInput { state, button: MouseButton::Left, .. } => {
                self.button_down = state.is_pressed();
                send(self.mouse(if self.button_down { Phase::Down } else { Phase::Up }));
            }
            WindowEvent::MouseWheel { delta, .. } => send(Input::Wheel(match delta {
                MouseScrollDelta::LineDelta(_, lines) => -lines * PIXELS_PER_WHEEL_LINE,
                MouseScrollDelta::PixelDelta(distance) => -distance.y as f32,
            })),
            WindowEvent::Touch(touch) => {
                let phase = match touch.phase {
                    TouchPhase::Started => Phase::Down,
                    TouchPhase::Moved => Phase::Move,
                    TouchPhase::Ended => Phase::Up,
                    TouchPhase::Cancelled => Phase::Cancel,
                };
                send(Input::Pointer(Pointer { id: touch.id, phase, at: pixels(touch.location) }));
            }
            WindowEvent::ModifiersChanged(modifiers) => self.modifiers = modifiers.state(),
            WindowEvent::KeyboardInput { ref event, is_synthetic: false, .. } => {
                self.key(event).map(Input::Key).into_iter().for_each(send);
            }
            WindowEvent::Focused(focused) if focused || self.has_had_focus => {
                self.has_had_focus = true;
                if !focused && std::mem::take(&mut self.button_down) {
                    send(self.mouse(Phase::Cancel));
                }
                send(Input::Background(!focused));
            }
            _ => {}
        }
    }

    fn mouse(&self, phase: Phase) -> Input {
        Input::Pointer(Pointer { id: MOUSE, phase, at: self.cursor })
    }

    fn key(&self, event: &KeyEvent) -> Option<Key> {
        if event.state != ElementState::Pressed || self.modifiers.alt_key() {
            return None;
        }
        let key = match &event.logical_key {
            keyboard::Key::Character(text) => {
                Key::Character(text.chars().next()?.to_ascii_lowercase())
            }
            keyboard::Key::Named(NamedKey::ArrowUp) => Key::Arrow(Direction::Up),
            keyboard::Key::Named(NamedKey::ArrowDown) => Key::Arrow(Direction::Down),
            keyboard::Key::Named(NamedKey::ArrowLeft) => Key::Arrow(Direction::Left),
            keyboard::Key::Named(NamedKey::ArrowRight) => Key::Arrow(Direction::Right),
            keyboard::Key::Named(NamedKey::Tab) if self.modifiers.shift_key() => Key::Previous,
            keyboard::Key::Named(NamedKey::Tab) => Key::Next,
            keyboard::Key::Named(NamedKey::Enter | NamedKey::Space) => Key::Confirm,
            keyboard::Key::Named(NamedKey::Escape | NamedKey::BrowserBack) => Key::Back,
            _ => return None,
        };
        // Holding a key may move the focus again, but never makes another move.
        (!event.repeat || matches!(key, Key::Arrow(_) | Key::Next | Key::Previous)).then_some(key)
    }
}

fn pixels(position: PhysicalPosition<f64>) -> Vec2 {
    vec2(position.x as f32, position.y as f32)
}
