//! The window, and the loop that sleeps until there is an input or something to paint.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use sdl2::event::Event;
use sdl2::render::WindowCanvas;
use sdl2::video::FullscreenType;
use tomlquest_engine::source::{Diagnostic, Diagnostics};
use tomlquest_sdl::{App, Input, present};

use crate::events::Translator;
use crate::{audio, fault, warn};

pub const LEAST_SIZE: (u32, u32) = (640, 480);
pub const USUAL_SIZE: (u32, u32) = (1280, 720);
const FRAME_MS: u64 = 16;
/// A hang-up and an edit are only flags, so they are looked for at least this often.
const LONGEST_SLEEP_MS: u64 = 250;

/// And so are other players' lines.
const LISTEN_MS: u64 = 4;
/// The system does not count a controller as activity, so the screen is kept awake this long after it.
const AWAKE_MS: u64 = 300_000;

pub struct Window {
    sdl: sdl2::Sdl,
    canvas: WindowCanvas,
}

fn failed(error: impl ToString) -> Diagnostics {
    fault(format!("the window failed: {}", error.to_string()))
}

impl Window {
    /// With no size, it has the usual one, or as much of that as the screen has room for.
    pub fn open(title: &str, size: Option<(u32, u32)>) -> Result<Self, Diagnostics> {
        let no_display = |cause: String| {
            let help = "check DISPLAY or WAYLAND_DISPLAY, or play in the terminal with `tomlquest`";
            Diagnostics::from(Diagnostic::error(
                &format!("there is no display to open a window on: {cause}"),
                Some(help),
            ))
        };
        sdl2::hint::set("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1");
        sdl2::hint::set("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2");
        let sdl = sdl2::init().map_err(no_display)?;
        let video = sdl.video().map_err(no_display)?;
        let driver = video.current_video_driver();
        // With no display, SDL falls back in silence on a driver that shows nothing.
        if ["offscreen", "dummy"].contains(&driver) && std::env::var_os("SDL_VIDEODRIVER").is_none()
        {
            return Err(no_display(format!("SDL has only its `{driver}` driver")));
        }
        video.enable_screen_saver();
        video.text_input().stop();
        let room = video.display_usable_bounds(0).map_or(USUAL_SIZE, |it| it.size());
        let (width, height) = size.unwrap_or((USUAL_SIZE.0.min(room.0), USUAL_SIZE.1.min(room.1)));
        let mut window = video
            .window(title, width, height)
            .resizable()
            .allow_highdpi()
            .position_centered()
            .build()
            .map_err(failed)?;
        window.set_minimum_size(LEAST_SIZE.0, LEAST_SIZE.1).map_err(failed)?;
        // Every frame is painted by the processor, so a graphics driver would only add to the memory.
        sdl2::hint::set("SDL_FRAMEBUFFER_ACCELERATION", if driver == "x11" { "0" } else { "1" });
        let canvas =
            if driver == "x11" { window.into_canvas().software() } else { window.into_canvas() }
                .build()
                .map_err(failed)?;
        Ok(Self { sdl, canvas })
    }

    /// In the screen's own pixels.
    pub fn size(&self) -> Result<(u32, u32), Diagnostics> {
        self.canvas.output_size().map_err(failed)
    }

    pub fn run(&mut self, app: &mut App) -> Result<(), Diagnostics> {
        let _speaker = audio::open(&self.sdl, app.mixer())
            .inspect_err(|cause| warn(&[format!("there will be no sound: {cause}")]));
        let (mut events, mut translator) =
            (self.sdl.event_pump().map_err(failed)?, Translator::new(&self.sdl));
        let (textures, start, has_hung_up) =
            (self.canvas.texture_creator(), Instant::now(), listen_for_hang_up());
        let now = || start.elapsed().as_millis() as u64;
        let (mut texture, mut last_frame, mut is_full_screen) = (None, None::<u64>, false);
        let (mut is_typing, mut awake_until) = (false, None);
        app.resize(self.size()?);
        while !app.is_over() && !has_hung_up.load(Ordering::Relaxed) {
            app.apply_edits().iter().for_each(|reply| warn(&reply.warnings));
            app.listen(now());
            warn(&Vec::from_iter(app.autosave_on_time(now())));
            if awake_until.take_if(|until| *until <= now()).is_some() {
                self.canvas.window().subsystem().enable_screen_saver();
            }
            if std::mem::replace(&mut is_typing, app.is_typing()) != is_typing {
                let text = self.canvas.window().subsystem().text_input();
                if is_typing { text.start() } else { text.stop() }
            }
            let due = app
                .next_wake(now())
                .map(|wake| wake.max(last_frame.map_or(0, |last| last + FRAME_MS)));
            if due.is_some_and(|due| due <= now()) {
                last_frame = Some(now());
                present(app.frame(now()), &mut self.canvas, &textures, &mut texture)
                    .map_err(failed)?;
            }
            // Events are read between any two frames, however slow those are.
            let sleep = due.map_or(LONGEST_SLEEP_MS, |due| {
                due.saturating_sub(now()).clamp(1, LONGEST_SLEEP_MS)
            });
            let sleep = if app.driver().is_in_party() { sleep.min(LISTEN_MS) } else { sleep };
            for event in
                events.wait_event_timeout(sleep as u32).into_iter().chain(events.poll_iter())
            {
                let (pixels, points) = (self.size()?, self.canvas.window().size());
                match event {
                    Event::Quit { .. } => return Ok(()),
                    Event::Window { .. } => app.resize(pixels),
                    // What the texture held is gone with the device.
                    Event::RenderDeviceReset { .. } | Event::RenderTargetsReset { .. } => {
                        texture = None;
                        app.resize(pixels);
                    }
                    _ => {}
                }
                let to_pixels = |x: i32, y: i32| {
                    (
                        x * pixels.0 as i32 / points.0.max(1) as i32,
                        y * pixels.1 as i32 / points.1.max(1) as i32,
                    )
                };
                for input in translator.inputs(&event, to_pixels) {
                    if matches!(input, Input::Button(..))
                        && awake_until.replace(now() + AWAKE_MS).is_none()
                    {
                        self.canvas.window().subsystem().disable_screen_saver();
                    }
                    app.input(input, now());
                }
            }
            if std::mem::replace(&mut is_full_screen, app.settings().full_screen) != is_full_screen
            {
                let mode =
                    if is_full_screen { FullscreenType::Desktop } else { FullscreenType::Off };
                self.canvas
                    .window_mut()
                    .set_fullscreen(mode)
                    .unwrap_or_else(|cause| warn(&[format!("full screen failed: {cause}")]));
            }
        }
        Ok(())
    }
}

/// SDL turns an interrupt or a termination into a quit event, but not a hang-up.
fn listen_for_hang_up() -> Arc<AtomicBool> {
    let flag = Arc::default();
    #[cfg(unix)]
    {
        use signal_hook::consts::{SIGHUP, SIGXFSZ};
        // SIGXFSZ is caught so that a save past the limit on file size fails, instead of killing the game.
        let _ = signal_hook::flag::register(SIGHUP, Arc::clone(&flag))
            .and(signal_hook::flag::register(SIGXFSZ, Arc::default()));
    }
    flag
}
