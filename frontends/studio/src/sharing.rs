//! The game as a page: the one that the studio shows, and one to give away.

use serde::Deserialize;
use tomlquest_authoring::export::{Export, Runtime};
use tomlquest_driver::library::PackChoice;

use crate::refusal::Answer;
use crate::studio::Studio;

pub fn page(studio: &Studio) -> Answer<Vec<u8>> {
    Ok(Export::unchecked(&studio.library, studio.now().last_good()?)?
        .page(&Runtime::find()?)
        .into())
}

/// The pack as it is now, for that page to go on with.
pub fn bundle(studio: &Studio) -> Answer<Vec<u8>> {
    let snapshot = studio.now();
    Ok(Export::unchecked(&studio.library, snapshot.loaded().as_ref().map_err(Clone::clone)?)?
        .bundle()
        .to_vec())
}

#[derive(Deserialize)]
pub struct Form {
    is_zip: bool,
}

/// The browser saves it, so the studio writes nothing outside the pack.
pub fn export(studio: &Studio, Form { is_zip }: Form) -> Answer<Vec<u8>> {
    let folder = studio.now().project.folder().clone();
    let name =
        folder.path().map(|it| it.display().to_string()).or_else(|| Some(folder.heading()?.id));
    let export = Export::of(&studio.library, &PackChoice::new(name.unwrap_or_default(), []))?;
    let (page, mut zip) = (export.page(&Runtime::find()?), Vec::new());
    if !is_zip {
        return Ok(page.into());
    }
    export.write_zip(&page, &mut zip).map_err(|it| it.to_string())?;
    Ok(zip)
}
