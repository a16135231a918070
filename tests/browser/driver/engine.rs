//! What differs between the three engines: their programs, flags and preferences.

use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};

use super::process::{Group, find};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Engine {
    Chromium,
    Firefox,
    WebKit,
}

/// The visitor's browser settings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Options {
    /// Whether the page's own scripts run. Without them [`super::Browser::run`] still works, but timers do not.
    pub scripts: bool,
    /// In CSS pixels. Only Chromium goes below a width of about 500.
    pub viewport: (u32, u32),
    pub dark: bool,
    /// Not in WebKit, which has no such mode.
    pub forced_colours: bool,
    pub reduced_motion: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self { scripts: true, viewport: (1000, 1000), dark: false, forced_colours: false, reduced_motion: false }
    }
}

impl Engine {
    pub const ALL: [Self; 3] = [Self::Chromium, Self::Firefox, Self::WebKit];

    /// The command that starts this engine's WebDriver server. The browser keeps all its files under `home`.
    pub(super) fn server(self, port: u16, home: &Path, options: Options) -> Command {
        let mut command = Group::command(&match self {
            Self::Chromium => find("CHROMEDRIVER", &["chromedriver"]),
            Self::Firefox => find("GECKODRIVER", &["geckodriver"]),
            Self::WebKit => find("WEBKIT_WEBDRIVER", &["WebKitWebDriver"]),
        });
        command.arg(format!("--port={port}"));
        for variable in ["HOME", "TMPDIR", "XDG_CONFIG_HOME", "XDG_CACHE_HOME", "XDG_DATA_HOME"] {
            command.env(variable, home);
        }
        match self {
            Self::Chromium => {}
            // Only the browser's own scripts can zoom a page.
            Self::Firefox => drop(command.args(["--websocket-port=0", "--allow-system-access"])),
            Self::WebKit => {
                let (dark, animated) = (options.dark, !options.reduced_motion);
                let settings =
                    format!("[Settings]\ngtk-application-prefer-dark-theme={dark}\ngtk-enable-animations={animated}\n");
                std::fs::create_dir_all(home.join("gtk-3.0")).expect("a folder for GTK's settings");
                std::fs::write(home.join("gtk-3.0/settings.ini"), settings).expect("GTK's settings");
                command.env("GTK_THEME", if dark { "Adwaita:dark" } else { "Adwaita" });
                // Xvfb has no graphics card, so paint directly rather than through emulated OpenGL.
                command.envs([
                    ("GDK_BACKEND", "x11"),
                    ("NO_AT_BRIDGE", "1"),
                    ("WEBKIT_SKIA_ENABLE_CPU_RENDERING", "1"),
                ]);
            }
        }
        command
    }

    pub(super) fn capabilities(self, home: &Path, options: Options) -> Value {
        let mut capabilities = match self {
            Self::Chromium => chromium(home, options),
            Self::Firefox => firefox(options),
            Self::WebKit => json!({ "webkitgtk:browserOptions": {
                "args": ["--automation", format!("--enable-javascript-markup={}", options.scripts)],
            }}),
        };
        capabilities["timeouts"] = json!({ "script": 300_000, "pageLoad": 120_000 });
        capabilities
    }
}

fn chromium(home: &Path, options: Options) -> Value {
    let mut args = vec![
        "--headless",
        "--disable-gpu",
        "--disable-quic",
        "--disable-dev-shm-usage",
        "--no-first-run",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
        "--disable-smooth-scrolling",
        // A curve that is repainted in patches is smoothed differently, so that two pictures of one page could differ.
        "--disable-partial-raster",
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    ];
    // Chromium refuses to start its sandbox as root. We made `home`, so its owner is the current user.
    if home.metadata().is_ok_and(|home| home.uid() == 0) {
        args.push("--no-sandbox");
    }
    json!({ "goog:chromeOptions": {
        "binary": find("CHROMIUM", &["chromium", "chromium-browser", "google-chrome"]),
        "args": args,
        "prefs": { "profile.managed_default_content_settings.javascript": if options.scripts { 1 } else { 2 } },
    }})
}

fn firefox(options: Options) -> Value {
    json!({ "moz:firefoxOptions": {
        "binary": find("FIREFOX", &["firefox-esr", "firefox"]),
        "args": ["-headless"],
        "prefs": {
            "javascript.enabled": options.scripts,
            "layout.css.prefers-color-scheme.content-override": if options.dark { 0 } else { 1 },
            "browser.display.document_color_use": if options.forced_colours { 2 } else { 1 },
            "ui.prefersReducedMotion": u8::from(options.reduced_motion),
            "general.smoothScroll": false,
            // Pages come from files or a numeric address, so nothing needs a name looked up.
            "network.dns.disabled": true,
            "network.proxy.type": 0,
            "network.captive-portal-service.enabled": false,
            "network.connectivity-service.enabled": false,
            "dom.ipc.processPrelaunch.enabled": false,
        },
    }})
}
