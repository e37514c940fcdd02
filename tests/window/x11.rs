use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use puzzle::Save;
use scene::Vec2;
use tanks_rules::Tanks;

use super::eventually;
use crate::commands::{Desk, Ran};
use crate::player::{Player, line, repository, screen};

/// Killed, with no warning, when it is dropped.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

struct Server {
    display: String,
    _process: Running,
}

impl Server {
    fn start() -> Self {
        let mut xvfb = Command::new("Xvfb");
        xvfb.args([
            "-displayfd",
            "1",
            "-screen",
            "0",
            "540x960x24",
            "-nolisten",
            "tcp",
            "-noreset",
        ]);
        let mut process =
            Running(xvfb.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap());
        let number =
            BufReader::new(process.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { display: format!(":{number}"), _process: process }
    }

    fn xdotool(&self, words: &str) -> String {
        let output =
            Command::new("xdotool").args(words.split(' ')).env("DISPLAY", &self.display).output();
        String::from_utf8(output.unwrap().stdout).unwrap().trim().to_owned()
    }

    /// Starts the game at the hub, and makes its window 300 x 500.
    fn launch(&self, desk: &Desk, backend: &str) -> (Running, String) {
        let game = Running(
            desk.command("")
                .env("DISPLAY", &self.display)
                .env("WGPU_BACKEND", backend)
                .spawn()
                .unwrap(),
        );
        let search = format!("search --onlyvisible --all --pid {} --name Quintet", game.0.id());
        let window =
            eventually("the window", || Some(self.xdotool(&search)).filter(|id| !id.is_empty()));
        self.xdotool(&format!("windowsize --sync {window} 300 500"));
        wait_until_asleep(&game);
        (game, window)
    }

    fn click(&self, window: &str, at: Vec2) {
        self.xdotool(&format!(
            "mousemove --window {window} {} {} click 1",
            at.x as u32, at.y as u32
        ));
    }
}

/// Returns once the main thread has not run at all for a second: no frames are drawn while idle.
fn wait_until_asleep(game: &Running) {
    let on_cpu = || std::fs::read_to_string(format!("/proc/{}/schedstat", game.0.id())).unwrap();
    eventually("idleness", || {
        let before = on_cpu();
        std::thread::sleep(Duration::from_secs(1));
        (on_cpu() == before).then_some(())
    });
}

#[test]
fn a_level_is_won_with_the_mouse_across_a_resize_kills_and_every_renderer() {
    let (server, desk) = (Server::start(), Desk::new());
    desk.write("data/tanks.progress.json", r#"{"format": 1, "current": "tanks-classic-2"}"#);
    // A twin with no window says where things are drawn at this size.
    let mut twin = Player::with(Default::default(), screen(300, 500));
    let card = twin.shell.widgets()[0].rect.center();
    twin.open("tanks", "classic/2");

    let solution = line("tanks", "classic/2", "solution");
    // There is no Metal here, so the software renderer takes over.
    for (backend, turns) in [("vulkan", 0..2), ("metal", 2..4), ("gl", 4..solution.len())] {
        let (game, window) = server.launch(&desk, backend);
        server.click(&window, card);
        wait_until_asleep(&game);
        for turn in turns {
            server.click(&window, twin.session().locate(&solution[turn]).unwrap().from);
            eventually("a save at rest", || {
                let save = Save::<Tanks>::read(&desk.read("data/tanks.save.json")?).unwrap();
                let state = save.state().unwrap();
                (save.log.len() == turn + 1 && (state.at_rest() || state.cubes_left() == 0))
                    .then_some(())
            });
        }
    }
    assert!(
        desk.read("data/tanks.progress.json").unwrap().contains(r#""won": ["tanks-classic-2"]"#)
    );
    assert_eq!(desk.run("replay data/tanks.save.json").lines[0]["outcome"], "won");
}

#[test]
fn bench_reports_a_scene_and_a_save() {
    let (server, desk) = (Server::start(), Desk::new());
    for subject in ["board".into(), repository().join("tests/samples/format-1/tanks.save.json")] {
        let mut command = desk.command("bench --frames 3 --warmup 1 --trace trace.json");
        let ran = Ran::of(command.arg(subject).env("DISPLAY", &server.display));
        assert_eq!(ran.status, 0, "{}", ran.errors);
        let figure = |name: &str| ran.lines[0][name].as_f64().unwrap();
        assert!(figure("cpu_ms") > figure("engine_cpu_ms") && figure("first_frame_ms") > 0.0);
        assert_eq!((figure("frames"), figure("own_allocations_per_frame")), (3.0, 0.0));
        assert!((1.0..=24.0).contains(&figure("draw_calls")) && figure("upload_bytes") > 0.0);
        let trace: serde_json::Value =
            serde_json::from_str(&desk.read("trace.json").unwrap()).unwrap();
        assert_eq!(trace["traceEvents"].as_array().unwrap().len(), 6);
    }
}
