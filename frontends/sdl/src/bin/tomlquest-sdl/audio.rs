//! Plays the mixer on the system's audio device.

use std::sync::{Arc, Mutex, PoisonError};

use sdl2::audio::{AudioCallback, AudioDevice, AudioSpecDesired};
use tomlquest_sdl::Mixer;

pub struct Speaker {
    mixer: Arc<Mutex<Mixer>>,
    rate: u32,
}

impl AudioCallback for Speaker {
    type Channel = f32;

    fn callback(&mut self, out: &mut [f32]) {
        self.mixer
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .fill(out.as_chunks_mut().0, self.rate);
    }
}

/// Sound plays for as long as the device is kept.
pub fn open(sdl: &sdl2::Sdl, mixer: Arc<Mutex<Mixer>>) -> Result<AudioDevice<Speaker>, String> {
    let wanted = AudioSpecDesired { freq: Some(44_100), channels: Some(2), samples: Some(1024) };
    let device = sdl
        .audio()?
        .open_playback(None, &wanted, |spec| Speaker { mixer, rate: spec.freq.max(1) as u32 })?;
    device.resume();
    Ok(device)
}
