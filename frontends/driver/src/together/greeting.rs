//! A guest's side of the handshake.

use tomlquest_engine::pack::{Loaded, Setting};
use tomlquest_screens::prompt::echo;
use tomlquest_screens::together::{Joining, Lobby, Parting, VERSION};
use tomlquest_screens::words::{Language, Words, say};

use super::wire::{Offer, ToGuest, ToHost, fingerprint, name_text, plain, plain_parting};
use crate::library::{Library, Origin, PackChoice};

const MOST_SETTINGS: usize = 64;

/// Why a guest did not get in.
pub enum JoinError {
    Unreachable(std::io::Error),
    /// The host's pack has this id, and cannot be loaded here.
    NoPack(String),
    Refused(Parting),
    Broken(Parting),
}

/// The host names a pack only by its id, and cannot set what it extends, so it opens no other folder here.
fn load(offer: &Offer, library: &Library, folder: Option<&str>) -> Option<(Loaded, Origin)> {
    let settings: Vec<Setting> = offer
        .settings
        .iter()
        .take(MOST_SETTINGS)
        .map(|setting| setting.parse().ok())
        .collect::<Option<_>>()?;
    let mut choice = PackChoice::new(folder.unwrap_or(&offer.pack), settings.clone());
    choice.difficulty.clone_from(&offer.difficulty);
    let loaded =
        if folder.is_some() { library.load(&choice) } else { library.load_by_id(&choice) }.ok()?;
    let origin = Origin::of(&loaded, settings);
    Some((loaded, origin))
}

/// What a guest has once a host has let them in.
pub struct Admitted {
    /// The host's pack, as it is here.
    pub loaded: Loaded,
    /// Where that came from.
    pub origin: Origin,
    /// Who is there.
    pub lobby: Lobby,
}

/// `exchange` sends a message to the host, and waits for the answer.
pub fn greet(
    joining: &Joining,
    library: &Library,
    language: Language,
    mut exchange: impl FnMut(&ToHost) -> Result<ToGuest, Parting>,
) -> Result<Admitted, JoinError> {
    let mut ask = |message: ToHost| match exchange(&message) {
        Ok(ToGuest::Bye(why)) => Err(JoinError::Refused(plain_parting(why))),
        answer => answer.map_err(JoinError::Broken),
    };
    let hello = ToHost::Hello {
        version: VERSION.to_owned(),
        name: name_text(joining.name.as_deref().unwrap_or_default()),
        code: plain(joining.code.as_deref().unwrap_or_default(), 30),
        language: language.code().to_owned(),
    };
    let ToGuest::Offer(offer) = ask(hello)? else {
        return Err(JoinError::Broken(Parting::Garbage));
    };
    let (loaded, origin) = load(&offer, library, joining.pack.as_deref())
        .ok_or_else(|| JoinError::NoPack(plain(&offer.pack, 40)))?;
    let ToGuest::Lobby(lobby) = ask(ToHost::Pack(fingerprint(&loaded)))? else {
        return Err(JoinError::Broken(Parting::Garbage));
    };
    Ok(Admitted { loaded, origin, lobby })
}

impl JoinError {
    pub(crate) fn to_words(&self, joining: &Joining, words: &Words) -> String {
        let address = echo(&joining.address);
        match self {
            Self::Unreachable(error) => {
                say!(words, "party-unreachable", address = address, cause = error.to_string())
            }
            Self::NoPack(id) if let Some(folder) = &joining.pack => {
                say!(words, "party-wrong-folder", id = id, folder = echo(folder))
            }
            Self::NoPack(id) => say!(words, "party-no-pack", id = id),
            Self::Refused(why) => say!(words, "party-refused", why = words.parting(why)),
            Self::Broken(why) => {
                say!(words, "party-no-answer", address = address, why = words.parting(why))
            }
        }
    }
}
