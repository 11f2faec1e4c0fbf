//! The arguments of what is said in a showdown.

use tomlquest_engine::game::{Command, Remark};

use super::parse::Parser;
use super::{Request, Verb};

impl Parser<'_> {
    pub(super) fn remark(&self) -> Result<Request, String> {
        let (seats, roles) = (self.catalogue.everyone(), self.catalogue.roles());
        let seat = || self.one(self.rest, &seats);
        let remark = match self.verb {
            Verb::Accuse => Remark::Accuse(seat()?),
            Verb::Trust => Remark::Trust(seat()?),
            Verb::Ask => Remark::Ask(seat()?),
            Verb::Report if self.is_word(self.rest, "enemies") => Remark::Report(true),
            Verb::Report if self.is_word(self.rest, "friends") => Remark::Report(false),
            Verb::Report => return Err(self.usage()),
            // Both a name and a role may have spaces.
            _ => {
                let of_another = self.rest.match_indices(' ').find_map(|(at, _)| {
                    Some(Remark::Claim(
                        self.one(&self.rest[..at], &seats).ok()?,
                        self.one(&self.rest[at + 1..], &roles).ok()?,
                    ))
                });
                let own = self
                    .one(self.rest, &roles)
                    .map(|role| Remark::Claim(self.catalogue.view.seat(), role));
                own.or_else(|reason| of_another.ok_or(reason))?
            }
        };
        Ok(Request::Play(Command::Remark(remark)))
    }
}
