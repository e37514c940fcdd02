//! The web app, as `cargo xtask web` built it, on a phone's screen in a real browser.

mod chromium;

use chromium::{Chromium, PIXELS};
use conformance::Picture;
use render_soft::SoftRenderer;
use serde_json::{Value, json};
use shell::GAMES;

use crate::jigsaw::{encoded, file, painting};
use crate::mirror::{Mirror, Remote};
use crate::player::{Player, screen};
use crate::window::eventually;

const NO_ERRORS: [Value; 0] = [];

fn twin(stored: shell::Stored) -> Player {
    let mut twin = Player::with(stored, screen(PIXELS.x, PIXELS.y));
    twin.shell.set_handheld();
    twin
}

/// A new player's page, once it has been told to hold still.
fn begin<'a>(browser: &'a Chromium, renderer: &str) -> Mirror<'a> {
    let described = browser.load("");
    assert!(described.starts_with(renderer), "{described}");
    let mut mirror = Mirror { twin: twin(Default::default()), remote: browser };
    mirror.reduce_motion();
    mirror
}

/// The page must show what the twin does.
#[track_caller]
fn assert_alike(browser: &Chromium, twin: &Player) {
    browser.wait_for_rest();
    let (shot, mut soft) = (browser.screenshot(), SoftRenderer::offscreen().unwrap());
    let path = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("web.png");
    shot.save(&path).unwrap();
    let shot = Picture::new(shot.dimensions().into(), shot.into_raw());
    let share = shot.differs_from(&Picture::of(&mut soft, twin.shell.scene()));
    assert!(share < 0.01, "{share} of {} differs", path.display());
}

fn reload(browser: &Chromium, mirror: &mut Mirror) {
    browser.load("");
    mirror.twin = twin(mirror.twin.stored.clone());
    assert_alike(browser, &mirror.twin);
}

#[test]
#[ignore = "cargo xtask web --test builds what it needs"]
fn a_level_of_each_game_is_won_by_touch_and_is_there_after_a_reload() {
    let browser = Chromium::start(&[]);
    let mut mirror = begin(&browser, "wgpu on gl");
    assert_eq!(browser.ask("probe.bar.at(-1)"), 1);
    (0..GAMES.len()).for_each(|game| mirror.win_first_level(game));
    assert!(browser.ask("probe.peak").as_f64().unwrap() > 0.02, "nothing was heard");
    assert_eq!(browser.ask("[...new Set(probe.pulses)].sort()"), json!([10, 16, 45]));

    reload(&browser, &mut mirror);
    for game in GAMES {
        let name = format!("{}.progress.json", game.name());
        let won = |text: &str| serde_json::from_str::<Value>(text).unwrap()["won"].take();
        assert_eq!(won(&browser.stored(&name).unwrap()), won(mirror.twin.stored_text(&name)));
    }
    // The second level is next only for a player who has won the first.
    ["Color Tanks", "Continue"].into_iter().for_each(|label| mirror.choose(label));
    assert_eq!(mirror.twin.session().level_id(), "tanks-classic-2");
    assert_alike(&browser, &mirror.twin);
    assert_eq!(browser.errors(), NO_ERRORS);
}

#[test]
#[ignore = "cargo xtask web --test builds what it needs"]
fn a_picked_picture_outlasts_a_reload_and_a_lost_context() {
    let (browser, folder) = (Chromium::start(&[]), tempfile::tempdir().unwrap());
    let mut mirror = begin(&browser, "wgpu on gl");
    let (path, jpeg) =
        (folder.path().join("Фото 1.JPG"), encoded(painting(1200, 900), image::ImageFormat::Jpeg));
    std::fs::write(&path, &jpeg).unwrap();
    ["Jigsaw", "Pause", "Levels"].into_iter().for_each(|label| mirror.choose(label));
    assert_alike(&browser, &mirror.twin);
    mirror.twin.picked = Some(file("Фото 1.JPG", jpeg));
    mirror.choose(GAMES[3].about().imports.unwrap().label);
    browser.pick(&path);
    let current = mirror.twin.session().level_id().to_owned();
    eventually("the puzzle", || {
        browser.stored("jigsaw.progress.json")?.contains(&current).then_some(())
    });
    assert_alike(&browser, &mirror.twin);

    reload(&browser, &mut mirror);
    mirror.choose("Jigsaw");
    assert_alike(&browser, &mirror.twin);
    browser.ask(
        "new Promise((done) => {
            const canvas = document.querySelector('canvas'), driver = canvas.getContext('webgl2').getExtension('WEBGL_lose_context');
            canvas.addEventListener('webglcontextlost', () => setTimeout(() => driver.restoreContext(), 300));
            canvas.addEventListener('webglcontextrestored', () => done());
            driver.loseContext();
        })",
    );
    assert_alike(&browser, &mirror.twin);
    assert_eq!(browser.errors(), NO_ERRORS);
}

#[test]
#[ignore = "cargo xtask web --test builds what it needs"]
fn webgpu_is_used_where_there_is_one_and_draws_the_same() {
    let browser = Chromium::start(&[
        "--enable-unsafe-webgpu",
        "--use-webgpu-adapter=swiftshader",
        "--use-angle=swiftshader",
        "--enable-features=Vulkan",
        "--use-vulkan=swiftshader",
    ]);
    let mut mirror = begin(&browser, "wgpu on webgpu");
    for title in ["Color Tanks", "Jigsaw"] {
        mirror.choose(title);
        mirror.choose("Pause");
        assert_alike(&browser, &mirror.twin);
        mirror.choose("Home");
    }
    assert!(browser.load("?webgl").starts_with("wgpu on gl"));
    assert_eq!(browser.errors(), NO_ERRORS);
}

#[test]
#[ignore = "cargo xtask web --test builds what it needs"]
fn a_page_that_cannot_start_says_why() {
    let browser = Chromium::start(&["--disable-webgl2"]);
    assert!(browser.load("").starts_with("The game needs WebGL2"));
    browser.devtools("Network.enable", json!({}));
    browser.devtools("Network.setBlockedURLs", json!({"urls": ["*.bin"]}));
    assert!(browser.load("").starts_with("The game could not be loaded"));
}
