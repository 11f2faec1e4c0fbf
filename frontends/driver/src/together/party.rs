//! Whom the player is with.

use std::net::SocketAddr;
use std::sync::Arc;

use tomlquest_engine::pack::Loaded;
use tomlquest_screens::together::{Joining, Lobby};

use super::guest::Guest;
use super::host::Host;
use super::network::{Knock, Wake};
use crate::library::Origin;

enum Role {
    Host(Host),
    /// With the pack as they had it before they joined.
    Guest(Guest, Box<(Loaded, Origin)>),
}

#[derive(Default)]
pub(crate) struct Party {
    role: Option<Role>,
    knock: Option<(Joining, Box<dyn Knock>)>,
    wake: Option<Wake>,
}

impl Party {
    pub fn on_news(&mut self, wake: Wake) {
        self.wake = Some(wake);
    }

    pub fn wake(&self) -> Wake {
        self.wake.clone().unwrap_or_else(|| Arc::new(|| {}))
    }

    pub fn is_alone(&self) -> bool {
        self.role.is_none()
    }

    pub fn host(&self) -> Option<&Host> {
        if let Some(Role::Host(host)) = &self.role { Some(host) } else { None }
    }

    pub fn host_mut(&mut self) -> Option<&mut Host> {
        if let Some(Role::Host(host)) = &mut self.role { Some(host) } else { None }
    }

    pub fn guest(&self) -> Option<&Guest> {
        if let Some(Role::Guest(guest, _)) = &self.role { Some(guest) } else { None }
    }

    pub fn guest_mut(&mut self) -> Option<&mut Guest> {
        if let Some(Role::Guest(guest, _)) = &mut self.role { Some(guest) } else { None }
    }

    /// For a guest, their own pack.
    pub fn home(&self) -> Option<(Loaded, Origin)> {
        if let Some(Role::Guest(_, home)) = &self.role { Some((**home).clone()) } else { None }
    }

    pub fn become_host(&mut self, host: Host) {
        self.role = Some(Role::Host(host));
    }

    pub fn become_guest(&mut self, guest: Guest, home: (Loaded, Origin)) {
        self.role = Some(Role::Guest(guest, Box::new(home)));
    }

    pub fn leave(&mut self) {
        self.role = None;
    }

    pub fn lobby(&self) -> Option<Lobby> {
        self.host().map(Host::lobby).or_else(|| Some(self.guest()?.lobby.clone()))
    }

    pub fn invitation(&self) -> Option<(SocketAddr, Option<&str>)> {
        self.host().map(|host| (host.address(), host.code()))
    }

    /// The host who has yet to answer, if one has.
    pub fn knocking_at(&self) -> Option<&Joining> {
        self.knock.as_ref().map(|(joining, _)| joining)
    }

    pub fn await_answer(&mut self, joining: Joining, knock: Box<dyn Knock>) {
        self.knock = Some((joining, knock));
    }

    pub fn take_answered_knock(&mut self) -> Option<(Joining, Box<dyn Knock>)> {
        self.knock.take_if(|(_, knock)| knock.is_answered())
    }
}
