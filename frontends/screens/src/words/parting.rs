//! The words for why a connection ended.

use crate::together::{Parting, VERSION};
use crate::words::{Words, say};

impl Words {
    /// Words that follow a colon.
    pub fn parting(&self, why: &Parting) -> String {
        self.say(match why {
            Parting::Version(version) => {
                return say!(self, "parting-version", version = version, own = VERSION);
            }
            Parting::Pack(id) => return say!(self, "parting-pack", id = id),
            Parting::Closed => "parting-closed",
            Parting::Stalled => "parting-stalled",
            Parting::Flood => "parting-flood",
            Parting::TooLong => "parting-too-long",
            Parting::Garbage => "parting-garbage",
            Parting::Code => "parting-code",
            Parting::Tries => "parting-tries",
            Parting::Full => "parting-full",
            Parting::Begun => "parting-begun",
        })
    }
}
