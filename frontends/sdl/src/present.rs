//! Shows a canvas through an SDL renderer.

use sdl2::pixels::PixelFormatEnum;
use sdl2::render::{RenderTarget, Texture, TextureCreator};

use crate::Canvas;

/// Copies a frame to the renderer, pixel for pixel. `texture` is kept from one frame to the next.
pub fn present<'a, T: RenderTarget, C>(
    frame: &Canvas,
    renderer: &mut sdl2::render::Canvas<T>,
    textures: &'a TextureCreator<C>,
    texture: &mut Option<Texture<'a>>,
) -> Result<(), String> {
    let (width, height) = frame.size();
    let texture = match texture {
        Some(texture) if (texture.query().width, texture.query().height) == (width, height) => {
            texture
        }
        stale => stale.insert(
            textures
                .create_texture_streaming(PixelFormatEnum::RGB888, width, height)
                .map_err(|error| error.to_string())?,
        ),
    };
    texture.with_lock(None, |bytes, pitch| {
        for (row, pixels) in bytes.chunks_mut(pitch).zip(frame.rows()) {
            row.as_chunks_mut()
                .0
                .iter_mut()
                .zip(pixels)
                .for_each(|(bytes, pixel)| *bytes = pixel.to_ne_bytes());
        }
    })?;
    renderer.copy(texture, None, None)?;
    renderer.present();
    Ok(())
}
