//! Listens on loopback, and lets in only the page that was opened with its address.

use std::convert::Infallible;
use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;
use std::time::Duration;

use http_body_util::{BodyExt, Full, Limited};
use hyper::body::{Body, Bytes, Incoming};
use hyper::header::{self, HeaderValue};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Method, Request, Response, StatusCode};
use hyper_util::rt::{TokioIo, TokioTimer};
use serde_json::{Value, json};
use subtle::ConstantTimeEq;

use crate::refusal::Refusal;
use crate::routes::{self, Reply};
use crate::studio::Studio;

/// Twice the largest file of a pack, since JSON escapes it, and as much as its largest picture.
const MOST_MIB: [usize; 2] = [32, 64];
const LONGEST_HEAD: usize = 32 << 10;
const PATIENCE: Duration = Duration::from_secs(30);
const MOST_AT_ONCE: usize = 32;
const POLICY: &str = "default-src 'self'; img-src 'self' data: blob:; frame-ancestors 'none'; base-uri 'none'; form-action 'none'";
/// The game's page has a policy of its own.
const POLICY_OF_THE_GAME: &str = "frame-ancestors 'self'";

/// A studio that is ready to serve.
pub struct Server {
    listener: TcpListener,
    door: Arc<Door>,
}

struct Door {
    studio: Arc<Studio>,
    port: u16,
    token: String,
}

impl Server {
    /// On a port of 127.0.0.1, or with 0 on any that is free.
    pub fn bind(studio: Arc<Studio>, port: u16) -> io::Result<Self> {
        let (listener, mut secret) = (TcpListener::bind((Ipv4Addr::LOCALHOST, port))?, [0; 16]);
        getrandom::fill(&mut secret).map_err(|error| io::Error::other(error.to_string()))?;
        let (port, token) =
            (listener.local_addr()?.port(), format!("{:032x}", u128::from_le_bytes(secret)));
        Ok(Self { listener, door: Arc::new(Door { studio, port, token }) })
    }

    /// That of the page, with its token.
    pub fn address(&self) -> String {
        format!("http://127.0.0.1:{}/{}/", self.door.port, self.door.token)
    }

    /// Serves until the process ends.
    pub fn run(self) -> io::Result<()> {
        let runtime = tokio::runtime::Builder::new_current_thread()
            .max_blocking_threads(MOST_AT_ONCE)
            .thread_stack_size(8 << 20)
            .enable_all()
            .build()?;
        self.listener.set_nonblocking(true)?;
        runtime.block_on(async {
            let listener = tokio::net::TcpListener::from_std(self.listener)?;
            loop {
                let Ok((stream, _)) = listener.accept().await else {
                    // There may be no descriptor to spare until some connection ends.
                    tokio::time::sleep(Duration::from_millis(100)).await;
                    continue;
                };
                let (door, _) = (self.door.clone(), stream.set_nodelay(true));
                let service = service_fn(move |request| door.clone().serve(request));
                let mut builder = http1::Builder::new();
                builder
                    .timer(TokioTimer::new())
                    .header_read_timeout(PATIENCE)
                    .max_buf_size(LONGEST_HEAD);
                tokio::spawn(builder.serve_connection(TokioIo::new(stream), service));
            }
        })
    }
}

fn refused(status: StatusCode, cause: &str, now: Value) -> (StatusCode, Reply) {
    (status, json!({ "error": cause, "now": now }).into())
}

impl Door {
    /// The path after the token, if the request is from the studio's own page.
    fn admit(&self, request: &Request<Incoming>) -> Option<String> {
        let mut hosts = request.headers().get_all(header::HOST).iter();
        let host = hosts.next().filter(|_| hosts.next().is_none())?.to_str().ok()?;
        let (name, port) = host.split_once(':').unwrap_or((host, "80"));
        let is_own_host =
            ["127.0.0.1", "localhost"].contains(&name) && port == self.port.to_string();
        let is_own_origin = request
            .headers()
            .get_all(header::ORIGIN)
            .iter()
            .all(|it| *it == format!("http://{host}"));
        let (token, path) = request.uri().path().strip_prefix('/')?.split_once('/')?;
        let has_token = bool::from(token.as_bytes().ct_eq(self.token.as_bytes()));
        (is_own_host && is_own_origin && has_token).then(|| path.to_owned())
    }

    async fn answer(self: Arc<Self>, request: Request<Incoming>) -> (StatusCode, Reply) {
        let Some(path) = self.admit(&request) else {
            return refused(
                StatusCode::FORBIDDEN,
                "open the whole address that `tomlquest studio` printed",
                Value::Null,
            );
        };
        let (is_post, most) =
            (request.method() == Method::POST, MOST_MIB[usize::from(path == routes::UPLOAD)]);
        if !is_post && request.method() != Method::GET {
            return refused(
                StatusCode::METHOD_NOT_ALLOWED,
                "only GET and POST are taken",
                Value::Null,
            );
        }
        let too_large = || {
            refused(
                StatusCode::PAYLOAD_TOO_LARGE,
                &format!("it is larger than the limit of {most} MiB, or came too slowly"),
                Value::Null,
            )
        };
        if request.body().size_hint().lower() > (most << 20) as u64 {
            return too_large();
        }
        let query = request.uri().query().unwrap_or_default().to_owned();
        let Ok(Ok(body)) =
            tokio::time::timeout(PATIENCE, Limited::new(request.into_body(), most << 20).collect())
                .await
        else {
            return too_large();
        };
        let work = move || match is_post {
            true => routes::post(&self.studio, &path, &query, &body.to_bytes()),
            false => routes::get(&self.studio, &path),
        };
        match tokio::task::spawn_blocking(work).await {
            Ok(Some(Ok(reply))) => (StatusCode::OK, reply),
            Ok(Some(Err(Refusal::Unfit(cause)))) => {
                refused(StatusCode::BAD_REQUEST, &cause, Value::Null)
            }
            Ok(Some(Err(Refusal::Overtaken(cause, now)))) => {
                refused(StatusCode::CONFLICT, &cause, now)
            }
            Ok(None) => {
                refused(StatusCode::NOT_FOUND, "the studio has nothing of that name", Value::Null)
            }
            Err(_) => refused(
                StatusCode::INTERNAL_SERVER_ERROR,
                "the studio has a fault of its own",
                Value::Null,
            ),
        }
    }

    async fn serve(
        self: Arc<Self>,
        request: Request<Incoming>,
    ) -> Result<Response<Full<Bytes>>, Infallible> {
        let policy =
            if request.uri().path().ends_with(routes::GAME) { POLICY_OF_THE_GAME } else { POLICY };
        let (status, Reply { kind, bytes }) = self.answer(request).await;
        let mut response = Response::new(Full::from(bytes));
        *response.status_mut() = status;
        let headers = [
            (header::CONTENT_TYPE, kind),
            (header::CONTENT_SECURITY_POLICY, policy),
            (header::CACHE_CONTROL, "no-store"),
            (header::REFERRER_POLICY, "same-origin"),
            (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        ];
        response
            .headers_mut()
            .extend(headers.map(|(name, value)| (name, HeaderValue::from_static(value))));
        Ok(response)
    }
}
