use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::time::Duration;

use puzzle::Save;
use scene::Vec2;
use tanks_rules::Tanks;

use super::{Running, eventually};
use crate::commands::{Desk, Ran};
use crate::mirror::{Mirror, Remote};
use crate::player::{Player, line, repository, screen};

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
    fn launch<'a>(&'a self, desk: &'a Desk, command: &mut Command) -> Window<'a> {
        let game = Running(command.env("DISPLAY", &self.display).spawn().unwrap());
        let search = format!("search --onlyvisible --all --pid {} --name Quintet", game.0.id());
        let id =
            eventually("the window", || Some(self.xdotool(&search)).filter(|id| !id.is_empty()));
        self.xdotool(&format!("windowsize --sync {id} 300 500 windowfocus --sync {id}"));
        let window = Window { server: self, desk, game, id };
        window.wait_for_rest();
        window
    }
}

struct Window<'a> {
    server: &'a Server,
    desk: &'a Desk,
    game: Running,
    id: String,
}

impl Window<'_> {
    fn has_thread(&self, name: &str) -> bool {
        let mut threads =
            std::fs::read_dir(format!("/proc/{}/task", self.game.0.id())).unwrap().flatten();
        threads.any(|thread| {
            std::fs::read_to_string(thread.path().join("comm"))
                .is_ok_and(|comm| comm.trim() == name)
        })
    }
}

impl Remote for Window<'_> {
    fn stroke(&self, pixels: &[Vec2]) {
        let go =
            |at: &Vec2| format!("mousemove --window {} {} {}", self.id, at.x.round(), at.y.round());
        let mut steps: Vec<_> = pixels.iter().map(go).chain(["mouseup 1".into()]).collect();
        steps.insert(1, "mousedown 1".into());
        self.server.xdotool(&steps.join(" "));
    }

    /// The main thread does not run at all while it is idle. A countdown wakes it once a second.
    fn wait_for_rest(&self) {
        let read = |file: &str| {
            std::fs::read_to_string(format!("/proc/{}/{file}", self.game.0.id())).unwrap()
        };
        eventually("idleness", || {
            let before = read("schedstat");
            std::thread::sleep(Duration::from_millis(600));
            // Waiting for another thread's drawing is not rest.
            (read("schedstat") == before && !read("wchan").contains("futex")).then_some(())
        });
    }

    fn stored(&self, name: &str) -> Option<String> {
        self.desk.read(&format!("data/{name}"))
    }
}

#[test]
fn the_renderer_and_the_audio_are_swapped_in_the_middle_of_a_level() {
    let (server, desk) = (Server::start(), Desk::new());
    let window = server.launch(&desk, &mut desk.command("play tanks classic/1"));
    let mut twin = Player::with(Default::default(), screen(300, 500));
    twin.open("tanks", "classic/1");
    for (turn, lane) in line("tanks", "classic/1", "solution").iter().enumerate() {
        eventually("the swap", || (window.has_thread("soft-0") == (turn % 2 == 1)).then_some(()));
        window.stroke(&[twin.session().locate(lane).unwrap().from]);
        server.xdotool("key F2 F3");
        window.wait_for_rest();
    }
    eventually("the win", || {
        (desk.run("replay data/tanks.save.json").lines[0]["outcome"] == "won").then_some(())
    });
}

mod soft_only {
    use super::*;

    #[test]
    #[ignore = "cargo xtask test-soft builds what it needs"]
    fn every_game_is_won() {
        let (server, desk) = (Server::start(), Desk::new());
        let mut command = Command::new(std::env::var_os("QUINTET_SOFT_ONLY").unwrap());
        let window =
            server.launch(&desk, command.arg("--data-dir").arg(desk.0.path().join("data")));
        let mut mirror =
            Mirror { twin: Player::with(Default::default(), screen(300, 500)), remote: &window };
        mirror.reduce_motion();
        (0..shell::GAMES.len()).for_each(|game| mirror.win_first_level(game));
        assert!(window.has_thread("soft-0"));
    }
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
        let window = server.launch(&desk, desk.command("").env("WGPU_BACKEND", backend));
        window.stroke(&[card]);
        window.wait_for_rest();
        for turn in turns {
            window.stroke(&[twin.session().locate(&solution[turn]).unwrap().from]);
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
        assert_eq!(crate::profiling::frames_of(&trace).len(), 3);
    }
}

#[test]
fn bench_runs_every_scene_and_game_and_its_trace_has_a_stall_in_its_span() {
    let (server, desk) = (Server::start(), Desk::new());
    let mut command = desk.command(
        "bench all --renderer soft --frames 3 --warmup 0 --trace trace.json --stall batching:60",
    );
    let ran = Ran::of(command.env("DISPLAY", &server.display));
    assert_eq!((ran.status, ran.lines.len()), (0, 9), "{}", ran.errors);
    assert!(
        ran.lines.iter().all(|line| line["triangles"].as_u64() > Some(500))
            && ran.lines[1]["first_frame_ms"].is_null()
    );
    let trace = serde_json::from_str(&desk.read("trace.json").unwrap()).unwrap();
    let frames = crate::profiling::frames_of(&trace);
    assert!(
        frames.len() == 27
            && frames.chunks(3).all(|frames| frames[1]["args"]["batching"].as_f64() >= Some(60.0))
    );
}
