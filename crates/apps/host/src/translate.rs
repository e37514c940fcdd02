//! From winit's events to the shell's input.

use scene::{Vec2, vec2};
use shell::Input;
use ui::{Direction, Key, Phase, Pointer};
use winit::dpi::PhysicalPosition;
use winit::event::{
    ElementState, KeyEvent, MouseButton, MouseScrollDelta, TouchPhase, WindowEvent,
};
use winit::keyboard::{self, ModifiersState, NamedKey, PhysicalKey};

const PIXELS_PER_WHEEL_LINE: f32 = 90.0;
/// The scrolling that stands for a touchpad's pinch to twice the size.
const PIXELS_PER_PINCH: f32 = 400.0;

#[derive(Default)]
pub struct Translator {
    cursor: Vec2,
    /// Only the first button that is pressed counts, until it is let go.
    button: Option<MouseButton>,
    modifiers: ModifiersState,
    /// The keys that are down, in the order in which they were pressed.
    held: Vec<(PhysicalKey, Key)>,
    /// A window that opens without focus is still being watched, so it is not in the background.
    has_had_focus: bool,
}

impl Translator {
    pub fn translate(&mut self, event: &WindowEvent, mut send: impl FnMut(Input)) {
        match *event {
            WindowEvent::CursorMoved { position, .. } => {
                self.cursor = pixels(position);
                self.button.into_iter().for_each(|button| send(self.mouse(button, Phase::Move)));
            }
            WindowEvent::MouseInput {
                state,
                button: button @ (MouseButton::Left | MouseButton::Right | MouseButton::Middle),
                ..
            } if self.button.is_none_or(|held| held == button) => {
                self.button = state.is_pressed().then_some(button);
                send(self.mouse(button, if state.is_pressed() { Phase::Down } else { Phase::Up }));
            }
            // A right click in the middle of a drag.
            WindowEvent::MouseInput {
                state: ElementState::Pressed,
                button: MouseButton::Right,
                ..
            } if self.button == Some(MouseButton::Left) => {
                [Phase::Down, Phase::Cancel]
                    .into_iter()
                    .for_each(|phase| send(self.mouse(MouseButton::Right, phase)));
            }
            WindowEvent::PinchGesture { delta, .. } if delta.is_finite() => {
                send(Input::Wheel { pixels: -delta as f32 * PIXELS_PER_PINCH, at: self.cursor })
            }
            WindowEvent::DroppedFile(ref path) => send(Input::Dropped(path.clone())),
            WindowEvent::MouseWheel { delta, .. } => send(Input::Wheel {
                at: self.cursor,
                pixels: match delta {
                    MouseScrollDelta::LineDelta(_, lines) => -lines * PIXELS_PER_WHEEL_LINE,
                    MouseScrollDelta::PixelDelta(distance) => -distance.y as f32,
                },
            }),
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
                self.keyboard(event, send)
            }
            WindowEvent::Focused(focused) if focused || self.has_had_focus => {
                self.has_had_focus = true;
                self.held.clear();
                if let Some(button) = self.button.take_if(|_| !focused) {
                    send(self.mouse(button, Phase::Cancel));
                }
                send(Input::Background(!focused));
            }
            _ => {}
        }
    }

    fn mouse(&self, button: MouseButton, phase: Phase) -> Input {
        let id =
            if button == MouseButton::Middle { Pointer::MIDDLE_BUTTON } else { Pointer::MOUSE };
        let pointer = Pointer { id, phase, at: self.cursor };
        if button == MouseButton::Left {
            Input::Pointer(pointer)
        } else {
            Input::Secondary(pointer)
        }
    }

    fn keyboard(&mut self, event: &KeyEvent, mut send: impl FnMut(Input)) {
        let key = self.key(event).filter(|_| event.state.is_pressed() && !self.modifiers.alt_key());
        if event.repeat {
            return key.map(Input::Repeat).into_iter().for_each(send);
        }
        let before = self.held.last().copied();
        self.held.retain(|&(physical, _)| physical != event.physical_key);
        if let Some(key) = key {
            self.held.push((event.physical_key, key));
            send(Input::Key(key));
        }
        if self.held.last().copied() != before {
            send(Input::Hold(self.held.last().map(|&(_, key)| key)));
        }
    }

    fn key(&self, event: &KeyEvent) -> Option<Key> {
        let is_command = self.modifiers.control_key() || self.modifiers.super_key();
        let arrow = if is_command { Key::Leap } else { Key::Arrow };
        Some(match &event.logical_key {
            keyboard::Key::Character(text) if is_command && text.eq_ignore_ascii_case("c") => {
                Key::Copy
            }
            keyboard::Key::Character(text) if is_command && text.eq_ignore_ascii_case("v") => {
                Key::Paste
            }
            keyboard::Key::Character(text) => {
                Key::Character(text.chars().next()?.to_ascii_lowercase())
            }
            keyboard::Key::Named(NamedKey::ArrowUp) => arrow(Direction::Up),
            keyboard::Key::Named(NamedKey::ArrowDown) => arrow(Direction::Down),
            keyboard::Key::Named(NamedKey::ArrowLeft) => arrow(Direction::Left),
            keyboard::Key::Named(NamedKey::ArrowRight) => arrow(Direction::Right),
            keyboard::Key::Named(NamedKey::Tab) if self.modifiers.shift_key() => Key::Previous,
            keyboard::Key::Named(NamedKey::Tab) => Key::Next,
            keyboard::Key::Named(NamedKey::Enter | NamedKey::Space) => Key::Confirm,
            keyboard::Key::Named(NamedKey::Escape | NamedKey::BrowserBack) => Key::Back,
            keyboard::Key::Named(NamedKey::F1) => Key::Function(1),
            keyboard::Key::Named(NamedKey::F2) => Key::Function(2),
            keyboard::Key::Named(NamedKey::F3) => Key::Function(3),
            _ => return None,
        })
    }
}

fn pixels(position: PhysicalPosition<f64>) -> Vec2 {
    vec2(position.x as f32, position.y as f32)
}
