//! A case's events, as server-sent events and over a WebSocket.

use std::{convert::Infallible, time::Duration};

use assize_record::Error;
use assize_service::{CaseEvent, Follower, Frame};
use axum::{
    extract::{
        Path, Query, State,
        ws::{CloseFrame, Message, WebSocket, WebSocketUpgrade, close_code},
    },
    http::{HeaderMap, StatusCode},
    response::{
        IntoResponse, Response, Sse,
        sse::{Event, KeepAlive},
    },
};
use serde::Deserialize;
use utoipa::IntoParams;

use crate::{
    App,
    asker::{Asker, text},
    failure::Reply,
    limits::OpenStream,
};

/// A silent stream says something this often, so that no proxy closes it.
const HEARTBEAT: Duration = Duration::from_secs(15);
/// A socket takes no messages, so it needs room for control frames alone.
const SOCKET_BYTES: usize = 1024;

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Resumption {
    /// The id of the last event that the client has. `Last-Event-ID` comes before it.
    after: Option<u32>,
}

impl Resumption {
    fn last_id(&self, headers: &HeaderMap) -> Reply<i64> {
        let told = text(headers, "last-event-id").map(str::trim).filter(|id| !id.is_empty()).map(str::parse);
        let told =
            told.transpose().map_err(|_| Error::validation("`Last-Event-ID` must be an event's number."))?;
        Ok(told.or(self.after).unwrap_or(0).into())
    }
}

/// A case's events, from the start or after `Last-Event-ID`. The stream ends after `closed`.
#[utoipa::path(get, path = "/api/v1/cases/{id}/events", tag = "events", params(("id" = String, Path), Resumption),
    responses(
        (status = OK, description = "Each `data` is one event", body = CaseEvent, content_type = "text/event-stream"),
        (status = NO_CONTENT, description = "The case has ended, and has no later event"),
    ))]
pub async fn follow_case(
    State(app): State<App>,
    Asker(sender): Asker,
    Path(id): Path<String>,
    Query(resumption): Query<Resumption>,
    headers: HeaderMap,
) -> Reply<Response> {
    let open = app.limits.open_stream(&sender.caller.address)?;
    let Some(follower) = app.service.follow(&sender.caller, &id, resumption.last_id(&headers)?).await? else {
        return Ok(StatusCode::NO_CONTENT.into_response());
    };
    let events = futures::stream::unfold((follower, open), async |(mut follower, open)| {
        let Frame { id, json } = follower.next().await?;
        let event = id.map_or_else(Event::default, |id| Event::default().id(id.to_string()));
        Some((Ok::<_, Infallible>(event.data(json)), (follower, open)))
    });
    let stream = Sse::new(events).keep_alive(KeepAlive::new().interval(HEARTBEAT));
    // nginx would otherwise hold events back.
    Ok(([("x-accel-buffering", "no")], stream).into_response())
}

/// The same events over a WebSocket, each as `{"id": 7, "event": {…}}`.
#[utoipa::path(get, path = "/api/v1/cases/{id}/socket", tag = "events", params(("id" = String, Path), Resumption),
    responses((status = SWITCHING_PROTOCOLS)))]
pub async fn follow_case_by_socket(
    State(app): State<App>,
    Asker(sender): Asker,
    Path(id): Path<String>,
    Query(resumption): Query<Resumption>,
    headers: HeaderMap,
    upgrade: WebSocketUpgrade,
) -> Reply<Response> {
    let open = app.limits.open_stream(&sender.caller.address)?;
    let follower = app.service.follow(&sender.caller, &id, resumption.last_id(&headers)?).await?;
    let upgrade =
        upgrade.read_buffer_size(SOCKET_BYTES).max_message_size(SOCKET_BYTES).max_frame_size(SOCKET_BYTES);
    Ok(upgrade.on_upgrade(async move |socket| {
        // A socket that breaks concerns its client alone.
        let _ = relay(socket, follower, open).await;
    }))
}

async fn relay(
    mut socket: WebSocket,
    follower: Option<Follower>,
    _open: OpenStream,
) -> Result<(), axum::Error> {
    if let Some(mut follower) = follower {
        let mut heartbeat = tokio::time::interval_at(tokio::time::Instant::now() + HEARTBEAT, HEARTBEAT);
        loop {
            // It is not dropped halfway, which could lose the events that it is reading.
            let mut next = std::pin::pin!(follower.next());
            let frame = loop {
                tokio::select! {
                    frame = &mut next => break frame,
                    _ = heartbeat.tick() => socket.send(Message::Ping(Default::default())).await?,
                    heard = socket.recv() => if heard.transpose()?.is_none() { return Ok(()) },
                }
            };
            let Some(Frame { id, json }) = frame else { break };
            let id = id.map(|id| format!(r#""id":{id},"#)).unwrap_or_default();
            socket.send(Message::text(format!(r#"{{{id}"event":{json}}}"#))).await?;
        }
    }
    socket
        .send(Message::Close(Some(CloseFrame { code: close_code::NORMAL, reason: Default::default() })))
        .await
}
