//! The site in headless Chromium, which is driven through its WebDriver as a phone.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};

use scene::{UVec2, Vec2, uvec2};
use serde_json::{Value, json};

use crate::mirror::Remote;
use crate::player::repository;
use crate::window::{Running, eventually};

pub const PIXELS: UVec2 = uvec2(400, 700);
const SCALE: f32 = 1.25;

/// Runs before the page, and notes its frames, its vibration and its loudest sound.
const PROBE: &str = r#"
    window.probe = { pulses: [], peak: 0, bar: [] };
    const ask = requestAnimationFrame, cancel = cancelAnimationFrame, waiting = new Set();
    window.requestAnimationFrame = (draw) => {
        const id = ask((time) => { waiting.delete(id); draw(time); probe.drawnAt = performance.now(); });
        waiting.add(id);
        return id;
    };
    window.cancelAnimationFrame = (id) => { waiting.delete(id); cancel(id); };
    probe.isQuietSince = (start) => waiting.size == 0 && performance.now() - Math.max(start, probe.drawnAt ?? 0) > 150;
    const vibrate = navigator.vibrate.bind(navigator), connect = AudioNode.prototype.connect;
    navigator.vibrate = (length) => probe.pulses.push(length) && vibrate(length);
    AudioNode.prototype.connect = function (to) {
        if (to instanceof AudioDestinationNode) {
            const ear = new AnalyserNode(this.context), samples = new Float32Array(ear.fftSize);
            connect.call(this, ear);
            setInterval(() => { ear.getFloatTimeDomainData(samples); probe.peak = Math.max(probe.peak, ...samples); }, 40);
        }
        return connect.call(this, to);
    };
    new MutationObserver(([{ target }]) => probe.bar.push(target.position))
        .observe(document, { subtree: true, attributeFilter: ["value"] });
"#;

pub struct Chromium {
    session: String,
    site: String,
    _servers: [Running; 2],
}

/// Starts a server, and finds something in the first lines that it prints.
fn start(command: &mut Command, find: fn(&str) -> Option<&str>) -> (Running, String) {
    let mut server = Running(command.stdout(Stdio::piped()).spawn().unwrap());
    let mut lines = BufReader::new(server.0.stdout.as_mut().unwrap()).lines();
    let found = lines.find_map(|line| find(&line.unwrap()).map(String::from));
    (server, found.unwrap())
}

fn post(url: &str, body: Value) -> Value {
    let request = ureq::post(url).config().http_status_as_error(false).proxy(None).build();
    let mut answer: Value = request
        .send_json(body)
        .unwrap()
        .body_mut()
        .with_config()
        .limit(1 << 28)
        .read_json()
        .unwrap();
    assert!(answer["value"].get("error").is_none(), "{url}: {}", answer["value"]["message"]);
    answer["value"].take()
}

impl Chromium {
    pub fn start(flags: &[&str]) -> Self {
        let program = Path::new(env!("CARGO_BIN_EXE_quintet")).with_file_name("site");
        let (server, site) = start(
            Command::new(program).args(["dist/web", "serve", "0"]).current_dir(repository()),
            |line| Some(line),
        );
        let (driver, port) = start(Command::new("chromedriver").arg("--port=0"), |line| {
            line.split_once("successfully on port ")?.1.strip_suffix('.')
        });
        let scale = format!("--force-device-scale-factor={SCALE}");
        let usual = [
            "--headless",
            "--enable-unsafe-swiftshader",
            "--disable-quic",
            "--no-first-run",
            "--disable-sync",
            "--disable-background-networking",
            "--disable-component-update",
            "--disable-dev-shm-usage",
            &scale,
        ];
        // As root, Chromium starts only without its sandbox.
        let is_root = Command::new("id").arg("-u").output().is_ok_and(|id| id.stdout == b"0\n");
        let args = [&usual, flags, is_root.then_some("--no-sandbox").as_slice()].concat();
        let [width, height] = (PIXELS.as_vec2() / SCALE).as_uvec2().into();
        let phone = json!({"deviceMetrics": {"width": width, "height": height, "pixelRatio": SCALE, "touch": true}});
        let wanted = json!({"capabilities": {"alwaysMatch": {
            "goog:chromeOptions": {"args": args, "mobileEmulation": phone},
            "goog:loggingPrefs": {"browser": "ALL"},
            "timeouts": {"script": 180_000},
        }}});
        let sessions = format!("http://127.0.0.1:{port}/session");
        let session =
            format!("{sessions}/{}", post(&sessions, wanted)["sessionId"].as_str().unwrap());
        let browser = Self { session, site, _servers: [server, driver] };
        browser.devtools("Page.addScriptToEvaluateOnNewDocument", json!({"source": PROBE}));
        browser.devtools("Page.setInterceptFileChooserDialog", json!({"enabled": true}));
        browser
    }

    fn post(&self, path: &str, body: Value) -> Value {
        post(&format!("{}/{path}", self.session), body)
    }

    pub fn devtools(&self, method: &str, params: Value) -> Value {
        self.post("goog/cdp/execute", json!({"cmd": method, "params": params}))
    }

    /// The value of an expression, which may be a promise.
    pub fn ask(&self, expression: &str) -> Value {
        self.post("execute/sync", json!({"script": format!("return {expression}"), "args": []}))
    }

    /// Loads the page afresh, and returns what draws it, or what it says instead.
    pub fn load(&self, query: &str) -> String {
        self.post("url", json!({"url": format!("{}{query}", self.site)}));
        let shown = "document.body.dataset.renderer ?? document.querySelector('p').textContent";
        eventually("the first frame", || {
            self.ask(shown).as_str().filter(|text| !text.is_empty()).map(String::from)
        })
    }

    /// Answers the file picker that the page has opened.
    pub fn pick(&self, file: &Path) {
        let input = eventually("the picker", || {
            self.ask("document.querySelector('input')").as_object().cloned()
        });
        let id = input.values().next().unwrap().as_str().unwrap();
        self.post(&format!("element/{id}/value"), json!({"text": file}));
    }

    pub fn screenshot(&self) -> image::RgbaImage {
        let png = self.devtools("Page.captureScreenshot", json!({}));
        let bytes =
            self.ask(&format!("[...atob({})].map((letter) => letter.charCodeAt(0))", png["data"]));
        image::load_from_memory(&serde_json::from_value::<Vec<u8>>(bytes).unwrap())
            .unwrap()
            .into_rgba8()
    }

    /// What the console has shown as an error since this was last asked.
    pub fn errors(&self) -> Vec<Value> {
        let log = self.post("se/log", json!({"type": "browser"}));
        log.as_array().unwrap().iter().filter(|entry| entry["level"] == "SEVERE").cloned().collect()
    }
}

impl Drop for Chromium {
    fn drop(&mut self) {
        _ = ureq::delete(&self.session).config().proxy(None).build().call();
    }
}

impl Remote for Chromium {
    fn stroke(&self, pixels: &[Vec2]) {
        let touch = |kind: &str, at: Option<&Vec2>| {
            let points: Vec<_> =
                at.iter().map(|at| json!({"x": at.x / SCALE, "y": at.y / SCALE})).collect();
            self.devtools("Input.dispatchTouchEvent", json!({"type": kind, "touchPoints": points}));
        };
        touch("touchStart", pixels.first());
        pixels[1..].iter().for_each(|at| touch("touchMove", Some(at)));
        touch("touchEnd", None);
    }

    fn wait_for_rest(&self) {
        self.ask(
            "new Promise((done) => {
                const start = performance.now();
                const timer = setInterval(() => probe.isQuietSince(start) && done(clearInterval(timer)), 30);
            })",
        );
    }

    fn stored(&self, name: &str) -> Option<String> {
        let text = self.ask(&format!(
            "new Promise((done) => indexedDB.open('quintet').onsuccess = ({{ target }}) =>
                target.result.transaction('files').objectStore('files').get({name:?}).onsuccess = ({{ target }}) =>
                    done(target.result && new TextDecoder().decode(target.result)))"
        ));
        text.as_str().map(String::from)
    }
}
