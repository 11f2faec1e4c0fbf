//! One connection, with a thread to read it and one to write it, so that the game waits for neither.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::mpsc::{
    Receiver, RecvTimeoutError, Sender, SyncSender, TryRecvError, channel, sync_channel,
};
use std::thread;
use std::time::{Duration, Instant};

use serde::Serialize;
use serde::de::DeserializeOwned;
use tomlquest_driver::together::{Link, Wake, encode};
use tomlquest_screens::together::Parting;

/// How long a handshake may take, and a line after it.
pub(super) const PATIENCE: Duration = Duration::from_secs(5);
const HEARTBEAT: Duration = Duration::from_secs(1);
/// How long the other side gets to read a farewell.
const LINGER: Duration = Duration::from_secs(1);
const MOST_QUEUED_BYTES: usize = 1 << 20;
const MOST_UNHEARD_LINES: usize = 16;

/// What the other side may send.
#[derive(Clone, Copy)]
pub(super) struct Limits {
    pub line_bytes: usize,
    pub lines_per_second: u32,
}

impl Limits {
    pub const OF_GUEST: Self = Self { line_bytes: 1024, lines_per_second: 120 };
    pub const OF_HOST: Self = Self { line_bytes: 1 << 20, lines_per_second: 5000 };
}

/// A stream whose reads all end by one deadline, however slowly bytes drip in.
struct Timed(TcpStream, Instant);

impl Read for Timed {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let left = self.1.checked_duration_since(Instant::now()).filter(|left| !left.is_zero());
        self.0.set_read_timeout(Some(left.ok_or(io::ErrorKind::TimedOut)?))?;
        self.0.read(buffer)
    }
}

/// A connection that is still being used from one thread, for the handshake.
pub(super) struct Line {
    reader: BufReader<Timed>,
    limits: Limits,
    /// Held for as long as any thread has the connection, so that they can be counted.
    token: Arc<()>,
}

fn parting(error: &io::Error) -> Parting {
    if matches!(error.kind(), io::ErrorKind::TimedOut | io::ErrorKind::WouldBlock) {
        Parting::Stalled
    } else {
        Parting::Closed
    }
}

fn decode<T: DeserializeOwned>(line: &[u8]) -> Result<T, Parting> {
    serde_json::from_slice(line).map_err(|_| Parting::Garbage)
}

impl Line {
    pub fn new(stream: TcpStream, limits: Limits, token: Arc<()>) -> io::Result<Self> {
        stream.set_nonblocking(false)?;
        stream.set_nodelay(true)?;
        stream.set_write_timeout(Some(PATIENCE))?;
        Ok(Self { reader: BufReader::new(Timed(stream, Instant::now() + PATIENCE)), limits, token })
    }

    fn stream(&self) -> &TcpStream {
        &self.reader.get_ref().0
    }

    pub fn send(&self, message: &impl Serialize) -> Result<(), Parting> {
        self.stream().write_all(&encode(message)).map_err(|error| parting(&error))
    }

    fn read_line(&mut self) -> Result<Vec<u8>, Parting> {
        let mut line = Vec::new();
        self.reader
            .by_ref()
            .take(self.limits.line_bytes as u64)
            .read_until(b'\n', &mut line)
            .map_err(|error| parting(&error))?;
        match line.last() {
            Some(b'\n') => Ok(line),
            _ if line.len() == self.limits.line_bytes => Err(Parting::TooLong),
            _ => Err(Parting::Closed),
        }
    }

    pub fn receive<T: DeserializeOwned>(&mut self) -> Result<T, Parting> {
        decode(&self.read_line()?)
    }

    /// Closing with input unread resets the connection, and the farewell may be lost with it.
    fn linger(mut self) {
        self.reader.get_mut().1 = Instant::now() + LINGER;
        let _ = io::copy(&mut self.reader, &mut io::sink());
    }

    pub fn close(self, farewell: &impl Serialize) {
        let _ = self.send(farewell).map(|()| self.stream().shutdown(Shutdown::Write));
        self.linger();
    }

    fn pass_lines_on(
        &mut self,
        tell: &SyncSender<Result<Vec<u8>, Parting>>,
        shared: &Shared,
        wake: &Wake,
    ) -> Result<(), Parting> {
        let (mut second, mut lines) = (Instant::now(), 0);
        while !shared.is_dropped.load(Ordering::Relaxed) {
            self.reader.get_mut().1 = Instant::now() + PATIENCE;
            let line = self.read_line()?;
            (second, lines) = if second.elapsed().as_secs() > 0 {
                (Instant::now(), 1)
            } else {
                (second, lines + 1)
            };
            if lines > self.limits.lines_per_second {
                return Err(Parting::Flood);
            }
            if !line.trim_ascii().is_empty() && tell.send(Ok(line)).is_ok() {
                wake();
            }
        }
        Ok(())
    }

    /// Hands it to two threads.
    pub fn into_link(mut self, wake: Wake) -> io::Result<Box<dyn Link>> {
        let ((tell, heard), (queue, queued)) = (sync_channel(MOST_UNHEARD_LINES), channel());
        let shared = Arc::new(Shared { _token: self.token.clone(), ..Shared::default() });
        let (stream, writers, readers) =
            (self.stream().try_clone()?, shared.clone(), shared.clone());
        thread::Builder::new().spawn(move || write_lines(stream, &queued, &writers))?;
        thread::Builder::new().spawn(move || {
            if let Err(why) = self.pass_lines_on(&tell, &readers, &wake) {
                let _ = tell.send(Err(if readers.is_clogged.load(Ordering::Relaxed) {
                    Parting::Stalled
                } else {
                    why
                }));
                wake();
            }
            self.linger();
        })?;
        Ok(Box::new(TcpLink { heard, queue, shared }))
    }
}

#[derive(Default)]
struct Shared {
    _token: Arc<()>,
    /// Queued, and not yet written.
    bytes: AtomicUsize,
    is_dropped: AtomicBool,
    /// Whether the other side has stopped reading.
    is_clogged: AtomicBool,
}

fn write_lines(mut stream: TcpStream, queued: &Receiver<Vec<u8>>, shared: &Shared) {
    let mut dropped_at = None;
    // A slow reader cannot keep the connection by taking a line now and then.
    while dropped_at.is_none_or(|then: Instant| then.elapsed() < LINGER) {
        let (line, counted) = match queued.recv_timeout(HEARTBEAT) {
            Ok(line) => (line.clone(), line.len()),
            Err(RecvTimeoutError::Timeout) => (b"\n".to_vec(), 0),
            Err(RecvTimeoutError::Disconnected) => break,
        };
        if let Err(error) = stream.write_all(&line) {
            shared.is_clogged.store(parting(&error) == Parting::Stalled, Ordering::Relaxed);
            let _ = stream.shutdown(Shutdown::Both);
            return;
        }
        shared.bytes.fetch_sub(counted, Ordering::Relaxed);
        dropped_at =
            dropped_at.or_else(|| shared.is_dropped.load(Ordering::Relaxed).then(Instant::now));
    }
    let _ = stream.shutdown(Shutdown::Write);
}

struct TcpLink {
    heard: Receiver<Result<Vec<u8>, Parting>>,
    queue: Sender<Vec<u8>>,
    shared: Arc<Shared>,
}

impl Link for TcpLink {
    fn send_line(&self, line: Vec<u8>) {
        if self.shared.bytes.load(Ordering::Relaxed) > MOST_QUEUED_BYTES {
            return self.shared.is_clogged.store(true, Ordering::Relaxed);
        }
        self.shared.bytes.fetch_add(line.len(), Ordering::Relaxed);
        // If the writer has gone, the reader says why.
        let _ = self.queue.send(line);
    }

    fn next_line(&self) -> Result<Option<Vec<u8>>, Parting> {
        match self.heard.try_recv() {
            _ if self.shared.is_clogged.load(Ordering::Relaxed) => Err(Parting::Stalled),
            Ok(line) => line.map(Some),
            Err(TryRecvError::Empty) => Ok(None),
            Err(TryRecvError::Disconnected) => Err(Parting::Closed),
        }
    }

    fn flush(&self, patience: Duration) -> Duration {
        let started = Instant::now();
        while self.shared.bytes.load(Ordering::Relaxed) > 0 && started.elapsed() < patience {
            thread::sleep(Duration::from_millis(2));
        }
        patience.saturating_sub(started.elapsed())
    }
}

impl Drop for TcpLink {
    fn drop(&mut self) {
        self.shared.is_dropped.store(true, Ordering::Relaxed);
    }
}
