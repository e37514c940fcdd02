const ASSET_FOLDERS: [&str; 4] = ["assets/fonts", "assets/pictures", "assets/sounds", "assets/styles"];

/// The web app does not embed these. They are served beside it, so that it starts sooner.
pub const HOSTED_FOLDERS: [&str; 2] = ["assets/pictures/photos/", "assets/sounds/"];
