//! The icons of the menus, on a 24 x 24 grid.

use text::Icon;

const fn filled(fill: &'static str) -> Icon {
    Icon { fill, stroke: "" }
}

const fn stroked(stroke: &'static str) -> Icon {
    Icon { fill: "", stroke }
}

pub const PLAY: Icon = filled("M7.5 4.5 L19.5 12 L7.5 19.5 Z");
pub const PAUSE: Icon = filled("M6.3 5 H8.7 V19 H6.3 Z M15.3 5 H17.7 V19 H15.3 Z");
pub const BACK: Icon = stroked("M11 5 L4 12 L11 19 M5 12 H20");
pub const CHECK: Icon = stroked("M4.5 12.5 L9.5 17.5 L19.5 6.5");
pub const CLOSE: Icon = stroked("M6 6 L18 18 M18 6 L6 18");
pub const UNDO: Icon =
    Icon { fill: "M3 9 L8.5 4.2 V13.8 Z", stroke: "M8 9 H14.5 A5.2 5.2 0 0 1 14.5 19.4 H9" };
pub const RESTART: Icon =
    Icon { fill: "M20.6 3.8 V10.2 H14.2 Z", stroke: "M18.8 15.6 A7.6 7.6 0 1 1 17.2 7" };
pub const HINT: Icon = Icon {
    fill: "M9.8 15.6 C9.8 13 6.2 12.2 6.2 8.4 A5.8 5.8 0 0 1 17.8 8.4 C17.8 12.2 14.2 13 14.2 15.6 Z \
           M10.2 19.8 H13.8 L13 21.2 H11 Z",
    stroke: "",
};
pub const HOME: Icon = filled("M12 3.5 L21 11.5 H18.5 V20 H15.5 V13 H8.5 V20 H5.5 V11.5 H3 Z");
pub const LEVELS: Icon = filled(
    "M4.5 4.5 H9.3 V9.3 H4.5 Z M14.7 4.5 H19.5 V9.3 H14.7 Z M4.5 14.7 H9.3 V19.5 H4.5 Z M14.7 14.7 H19.5 V19.5 H14.7 Z",
);
pub const SETTINGS: Icon = stroked(
    "M6.4 12 A5.6 5.6 0 0 1 17.6 12 A5.6 5.6 0 0 1 6.4 12 M12 3 V6 M12 18 V21 M4.2 7.5 L6.8 9 \
     M17.2 15 L19.8 16.5 M4.2 16.5 L6.8 15 M17.2 9 L19.8 7.5",
);
pub const LOCK: Icon =
    Icon { fill: "M6 12 H18 V20 H6 Z", stroke: "M8.2 11 V7.8 A3.8 3.8 0 0 1 15.8 7.8 V11" };
pub const STAR: Icon = filled(
    "M12 3 L14.7 9 L21.2 9.7 L16.3 14.1 L17.7 20.5 L12 17.2 L6.3 20.5 L7.7 14.1 L2.8 9.7 L9.3 9 Z",
);
pub const INFO: Icon = stroked("M12 4.6 V4.8 M12 11 V19.5");
pub const CLOCK: Icon =
    stroked("M3.4 12 A8.6 8.6 0 0 1 20.6 12 A8.6 8.6 0 0 1 3.4 12 M12 8.4 V12 L14.4 13.8");
pub const SNOWFLAKE: Icon = stroked("M12 2.8 V21.2 M4 7.4 L20 16.6 M4 16.6 L20 7.4");
pub const DOUBLE_ARROW: Icon =
    Icon { fill: "M1.5 12 L6.5 7.8 V16.2 Z M22.5 12 L17.5 7.8 V16.2 Z", stroke: "M6 12 H18" };
pub const PLUS: Icon = stroked("M12 4.5 V19.5 M4.5 12 H19.5");
pub const MINUS: Icon = stroked("M4.5 12 H19.5");
pub const BIN: Icon = Icon { fill: "M7 11 H17 L16 20 H8 Z", stroke: "M5 6.2 H19 M10.5 4.4 H13.5" };
pub const FORWARD: Icon = stroked("M13 5 L20 12 L13 19 M19 12 H4");
