//! One running browser.

use std::fmt::Display;
use std::fs::File;
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::time::{Duration, Instant};

use fantoccini::actions::{InputSource, KeyAction, KeyActions, MOUSE_BUTTON_LEFT, MouseActions, PointerAction};
use fantoccini::key::Key;
use fantoccini::wd::WebDriverCompatibleCommand;
use fantoccini::{Client, ClientBuilder};
use hyper_util::client::legacy::connect::HttpConnector;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use tempfile::TempDir;
use tokio::runtime::Runtime;

use super::engine::{Engine, Options};
use super::process::{Group, SCREEN};

/// How long a condition may take to come true. Generous, since it is only used up when a test is about to fail.
const PATIENCE: Duration = Duration::from_secs(40);
/// How long any one command may take.
const COMMAND_LIMIT: Duration = Duration::from_secs(330);

/// A place in the viewport, in CSS pixels.
pub type Point = (f64, f64);

pub struct Browser {
    pub engine: Engine,
    pub options: Options,
    client: Client,
    runtime: Runtime,
    // Dropped in this order.
    _server: Group,
    _display: Option<Group>,
    _home: TempDir,
}

impl Browser {
    pub fn launch(engine: Engine, options: Options) -> Self {
        assert!(!(options.forced_colours && engine == Engine::WebKit), "WebKit has no forced colours");
        // Another program can take the port between our choosing it and the server's opening it.
        let browser = Self::start(engine, options).or_else(|_| Self::start(engine, options));
        let browser = browser.unwrap_or_else(|error| panic!("{engine:?} did not start: {error}"));
        browser.resize(options.viewport);
        if engine == Engine::Chromium {
            browser.emulate_media(options);
        }
        browser
    }

    fn start(engine: Engine, options: Options) -> Result<Self, String> {
        let home = tempfile::tempdir().expect("a temporary folder");
        let log_path = home.path().join("driver.log");
        let log = File::create(&log_path).expect("a log file");
        let with_log = |error: &dyn Display| format!("{error}\n{}", std::fs::read_to_string(&log_path).unwrap());
        let capabilities = serde_json::from_value(engine.capabilities(home.path(), options)).expect("an object");

        let (display, display_name) = (engine == Engine::WebKit).then(Group::display).unzip();
        let address = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).and_then(|free| free.local_addr()).expect("a port");
        let mut command = engine.server(address.port(), home.path(), options);
        command.envs(display_name.map(|name| ("DISPLAY", name)));
        let server = Group::spawn(
            command.env(Group::SCRATCH, home.path()).stdout(log.try_clone().expect("a log file")).stderr(log),
        );
        if !eventually(|| TcpStream::connect(address).is_ok()) {
            return Err(with_log(&"its WebDriver server is not listening"));
        }

        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().expect("a runtime");
        let mut connector = HttpConnector::new();
        connector.set_nodelay(true);
        let (mut builder, url) = (ClientBuilder::new(connector), format!("http://{address}"));
        let client = finish(&runtime, PATIENCE * 3, builder.capabilities(capabilities).connect(&url));
        let client = client.map_err(|error| with_log(&error))?;
        Ok(Self { engine, options, client, runtime, _server: server, _display: display, _home: home })
    }

    #[track_caller]
    fn block<T, E: Display>(&self, command: impl Future<Output = Result<T, E>>) -> T {
        match finish(&self.runtime, COMMAND_LIMIT, command) {
            Ok(value) => value,
            Err(error) => panic!("{:?}: {error}", self.engine),
        }
    }

    pub fn version(&self) -> &str {
        self.client.capabilities().and_then(|all| all.get("browserVersion")?.as_str()).expect("a version")
    }

    /// Loads a page and waits for its `load` event.
    pub fn open(&self, url: &str) {
        self.block(self.client.goto(url));
    }

    pub fn reload(&self) {
        self.block(self.client.refresh());
    }

    pub fn back(&self) {
        self.block(self.client.back());
    }

    /// Runs the body of a function, which finds `args` in `arguments`. A returned promise is awaited.
    #[track_caller]
    pub fn run<T: DeserializeOwned>(&self, body: &str, args: &[Value]) -> T {
        let value = self.block(self.client.execute(body, args.to_vec()));
        match T::deserialize(&value) {
            Ok(result) => result,
            Err(error) => panic!("{:?}: a script returned {value}: {error}", self.engine),
        }
    }

    /// Like [`Browser::run`], for a body that uses `await`.
    #[track_caller]
    pub fn run_async<T: DeserializeOwned>(&self, body: &str, args: &[Value]) -> T {
        self.run(&format!("return (async () => {{ {body}\n}})()"), args)
    }

    /// Runs the body of a function until it returns true. Firefox answers null if the page gives way to another.
    #[track_caller]
    pub fn wait_until(&self, body: &str, args: &[Value]) {
        let is_true = || self.run::<Option<bool>>(body, args) == Some(true);
        assert!(eventually(is_true), "{:?}: never true: {body} {args:?}", self.engine);
    }

    /// Moves the real pointer, then presses and releases its button `count` times without a pause.
    pub fn clicks(&self, (x, y): Point, count: usize) {
        let to = PointerAction::MoveTo { duration: Some(Duration::ZERO), x: x.floor(), y: y.floor() };
        let mut actions = MouseActions::new("mouse".into()).then(to);
        for _ in 0..count {
            let button = MOUSE_BUTTON_LEFT;
            actions = actions.then(PointerAction::Down { button }).then(PointerAction::Up { button });
        }
        self.block(self.client.perform_actions(actions));
    }

    pub fn click(&self, point: Point) {
        self.clicks(point, 1);
    }

    /// A slow, unsteady click: the pointer slides `drift` pixels to the right while its button is down.
    pub fn press_and_hold(&self, (x, y): Point, duration: Duration, drift: f64) {
        let to = |x: f64| PointerAction::MoveTo { duration: Some(Duration::ZERO), x: x.floor(), y: y.floor() };
        let button = MOUSE_BUTTON_LEFT;
        let (down, up) = (PointerAction::Down { button }, PointerAction::Up { button });
        let steps = [to(x), down, PointerAction::Pause { duration }, to(x + drift), up];
        let actions = steps.into_iter().fold(MouseActions::new("mouse".into()), MouseActions::then);
        self.block(self.client.perform_actions(actions));
    }

    pub fn hover(&self, point: Point) {
        self.clicks(point, 0);
    }

    /// Presses real keys in order and releases them in reverse, as in `[Key::Shift, Key::Tab]`.
    pub fn press(&self, chord: &[Key]) {
        let down = chord.iter().map(|&key| KeyAction::Down { value: key.into() });
        let up = chord.iter().rev().map(|&key| KeyAction::Up { value: key.into() });
        let actions = down.chain(up).fold(KeyActions::new("keyboard".into()), KeyActions::then);
        self.block(self.client.perform_actions(actions));
    }

    /// The viewport as a PNG file.
    pub fn screenshot(&self) -> Vec<u8> {
        self.block(self.client.screenshot())
    }

    /// Sets the size of the viewport.
    pub fn resize(&self, (width, height): (u32, u32)) {
        if self.engine == Engine::Chromium {
            let metrics = json!({ "width": width, "height": height, "deviceScaleFactor": 1, "mobile": false });
            self.devtools("Emulation.setDeviceMetricsOverride", metrics);
        } else {
            let frame = "return [outerWidth - innerWidth, outerHeight - innerHeight].map(n => Math.max(n, 0))";
            let (frame_width, frame_height): (u32, u32) = self.run(frame, &[]);
            let (width, height) = (width + frame_width, height + frame_height);
            self.block(self.client.set_window_size(width, height));
            // With no window manager, only a window that covers the middle of the screen has the focus.
            let start = |screen: u32, size: u32| (screen / 2 + 1).saturating_sub(size);
            if self.engine == Engine::WebKit {
                self.block(self.client.set_window_position(start(SCREEN.0, width), start(SCREEN.1, height)));
            }
        }
    }

    /// Lays the page out for paper.
    pub fn print(&self) {
        self.block(self.client.issue_cmd(Command("print".into(), Some(json!({})))));
    }

    /// Does something while a new tab covers the page.
    pub fn in_another_tab(&self, action: impl FnOnce()) {
        let (own, other) = (self.block(self.client.window()), self.block(self.client.new_window(true)).handle);
        self.block(self.client.switch_to_window(other));
        action();
        self.block(self.client.close_window());
        self.block(self.client.switch_to_window(own));
    }

    /// Zooms by the browser's own control. WebKit's driver cannot reach that, so there the root element is zoomed.
    pub fn zoom(&self, factor: f64) {
        let run = |script: &str| self.run::<()>(script, &[factor.into()]);
        let enter = |context: &str| {
            self.block(self.client.issue_cmd(Command("moz/context".into(), Some(json!({ "context": context })))));
        };
        match self.engine {
            Engine::Chromium => self.in_another_tab(|| {
                self.open("chrome://settings/appearance");
                run("return chrome.settingsPrivate.setDefaultZoom(arguments[0]).then(() => {})");
            }),
            Engine::Firefox => {
                enter("chrome");
                run("gBrowser.selectedBrowser.fullZoom = arguments[0]");
                enter("content");
            }
            Engine::WebKit => run("document.documentElement.style.zoom = arguments[0]"),
        }
    }

    /// Changes the colour and motion preferences of a running Chromium.
    pub fn emulate_media(&self, options: Options) {
        let features = json!([
            { "name": "prefers-color-scheme", "value": if options.dark { "dark" } else { "light" } },
            { "name": "forced-colors", "value": if options.forced_colours { "active" } else { "none" } },
            { "name": "prefers-reduced-motion", "value": if options.reduced_motion { "reduce" } else { "no-preference" } },
        ]);
        self.devtools("Emulation.setEmulatedMedia", json!({ "features": features }));
    }

    /// The accessible name of an element that a script has returned.
    pub fn name_of(&self, element: &Value) -> String {
        let id = element.as_object().and_then(|it| it.values().next()?.as_str()).expect("an element");
        let name = self.block(self.client.issue_cmd(Command(format!("element/{id}/computedlabel"), None)));
        name.as_str().unwrap_or_default().split_whitespace().collect::<Vec<_>>().join(" ")
    }

    /// Sends Chromium a command of the DevTools protocol.
    pub fn devtools(&self, method: &str, parameters: Value) -> Value {
        assert_eq!(self.engine, Engine::Chromium, "only Chromium has {method}");
        self.block(
            self.client
                .issue_cmd(Command("goog/cdp/execute".into(), Some(json!({ "cmd": method, "params": parameters })))),
        )
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        // A browser that does not answer is ended with its process group.
        let _ = finish(&self.runtime, Duration::from_secs(10), self.client.clone().close());
    }
}

fn finish<T, E: Display>(
    runtime: &Runtime,
    limit: Duration,
    command: impl Future<Output = Result<T, E>>,
) -> Result<T, String> {
    match runtime.block_on(async { tokio::time::timeout(limit, command).await }) {
        Ok(result) => result.map_err(|error| error.to_string()),
        Err(_) => Err(format!("no answer in {limit:?}")),
    }
}

/// Polls a condition, and says whether it came true in time.
pub fn eventually(mut condition: impl FnMut() -> bool) -> bool {
    let start = Instant::now();
    while !condition() {
        if start.elapsed() > PATIENCE {
            return false;
        }
        std::thread::sleep(Duration::from_millis(20));
    }
    true
}

/// A command that the client lacks: its path within the session, and its body if it is a POST.
#[derive(Debug)]
struct Command(String, Option<Value>);

impl WebDriverCompatibleCommand for Command {
    fn endpoint(&self, base: &url::Url, session: Option<&str>) -> Result<url::Url, url::ParseError> {
        base.join(&format!("session/{}/{}", session.unwrap_or_default(), self.0))
    }

    fn method_and_body(&self, _: &url::Url) -> (http::Method, Option<String>) {
        (if self.1.is_some() { http::Method::POST } else { http::Method::GET }, self.1.as_ref().map(Value::to_string))
    }
}
