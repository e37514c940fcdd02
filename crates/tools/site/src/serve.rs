//! Serving the site to this machine alone.

use std::fs::File;
use std::path::{Component, Path};

use anyhow::{Result, anyhow};
use tiny_http::{Header, Response, Server};

pub fn site(site: &Path, port: u16) -> Result<()> {
    let server = Server::http(("127.0.0.1", port))
        .map_err(|error| anyhow!("port {port}: {error}; choose another with --port"))?;
    println!("http://{}/", server.server_addr());
    for request in server.incoming_requests() {
        _ = match found(site, request.url()) {
            Some(response) => request.respond(response),
            None => request.respond(Response::empty(404)),
        };
    }
    Ok(())
}

fn found(site: &Path, url: &str) -> Option<Response<File>> {
    let name = url.split('?').next()?.strip_prefix('/')?;
    let name = Path::new(if name.is_empty() { "index.html" } else { name });
    let is_inside = name.components().all(|part| matches!(part, Component::Normal(_)));
    let path = Some(site.join(name)).filter(|path| is_inside && path.is_file())?;
    let kind = match path.extension().and_then(|extension| extension.to_str()) {
        Some("html") => "text/html",
        Some("js") => "text/javascript",
        Some("json") => "application/json",
        Some("png") => "image/png",
        _ => "application/octet-stream",
    };
    Some(
        Response::from_file(File::open(path).ok()?)
            .with_header(Header::from_bytes("Content-Type", kind).ok()?),
    )
}
