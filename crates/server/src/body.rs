//! Request bodies, within their limits of size and time.

use std::{collections::HashMap, time::Duration};

use assize_record::{ErrorCode, Language};
use assize_service::Upload;
use assize_text::{clip, one_line};
use axum::{
    Json,
    body::Bytes,
    extract::{DefaultBodyLimit, FromRequest, Multipart, Request, multipart::MultipartError},
    http::StatusCode,
};
use serde::de::DeserializeOwned;

use crate::{
    App,
    asker::text,
    failure::{Failure, Reply},
};

/// Room for the longest text even if every character is escaped, and for evidence beside it.
const JSON_BYTES: usize = 8 << 20;
const JSON_TIME: Duration = Duration::from_secs(60);
const UPLOAD_TIME: Duration = Duration::from_secs(300);
/// Room for a form's other fields and its boundaries.
const FORM_BYTES: usize = 1 << 20;

fn too_slow() -> Failure {
    Failure::of_status(StatusCode::REQUEST_TIMEOUT, "The request took too long to arrive. Send it again.")
}

fn megabytes(bytes: usize) -> f64 {
    (bytes as f64 / f64::from(1 << 20) * 100.0).round() / 100.0
}

/// A JSON body.
pub struct Sent<T>(pub T);

impl<T: DeserializeOwned> FromRequest<App> for Sent<T> {
    type Rejection = Failure;

    async fn from_request(mut request: Request, app: &App) -> Reply<Self> {
        let kind = text(request.headers(), "content-type").and_then(|kind| kind.split(';').next());
        if !kind.is_some_and(|kind| kind.trim().eq_ignore_ascii_case("application/json")) {
            let message = "Send JSON, with the header `Content-Type: application/json`.";
            return Err(Failure::of_status(StatusCode::UNSUPPORTED_MEDIA_TYPE, message));
        }
        DefaultBodyLimit::max(JSON_BYTES).apply(&mut request);
        let read = tokio::time::timeout(JSON_TIME, Bytes::from_request(request, app))
            .await
            .map_err(|_| too_slow())?;
        let bytes = read.map_err(|refusal| match refusal.status() {
            StatusCode::PAYLOAD_TOO_LARGE => {
                let message =
                    format!("The request is over {} MB. Check the text in parts.", megabytes(JSON_BYTES));
                Failure::new(ErrorCode::TooLarge, message)
            }
            status => Failure::of_status(status, refusal.body_text()),
        })?;
        let text = assize_documents::decode(&bytes, "The request")?;
        match Json::from_bytes(text.as_bytes()) {
            Ok(Json(value)) => Ok(Self(value)),
            Err(refusal) => {
                let said = refusal.body_text();
                let cause = clip(said.split_once(": ").map_or(&*said, |(_, cause)| cause), 400);
                Err(Failure::new(
                    ErrorCode::Validation,
                    format!("The request's JSON cannot be used: {cause}"),
                ))
            }
        }
    }
}

/// A multipart form: at most one file, and the other fields that are not blank.
#[derive(Default)]
pub struct Form {
    file: Option<(String, Bytes)>,
    fields: HashMap<String, String>,
}

impl Form {
    pub async fn read(mut request: Request, app: &App) -> Reply<Self> {
        let limit = app.settings.upload_bytes;
        let too_large = || {
            let message = format!("The file is over {} MB, which is this server's limit.", megabytes(limit));
            Failure::new(ErrorCode::TooLarge, message)
        };
        DefaultBodyLimit::max(limit.saturating_add(FORM_BYTES)).apply(&mut request);
        let parts = Multipart::from_request(request, app).await.map_err(|_| {
            Failure::of_status(
                StatusCode::UNSUPPORTED_MEDIA_TYPE,
                "Send multipart/form-data, with the field `file`.",
            )
        })?;
        let read = tokio::time::timeout(UPLOAD_TIME, Self::of(parts)).await.map_err(|_| too_slow())?;
        match read {
            Ok(form) if form.file.as_ref().is_none_or(|(_, bytes)| bytes.len() <= limit) => Ok(form),
            Err(error) if error.status() != StatusCode::PAYLOAD_TOO_LARGE => Err(Failure::new(
                ErrorCode::Validation,
                format!("The form cannot be read: {}", error.body_text()),
            )),
            _ => Err(too_large()),
        }
    }

    async fn of(mut parts: Multipart) -> Result<Self, MultipartError> {
        let mut form = Self::default();
        while let Some(part) = parts.next_field().await? {
            let name = part.name().unwrap_or_default().to_owned();
            if name == "file" && form.file.is_none() {
                let given = part.file_name().and_then(|path| path.rsplit(['/', '\\']).next()).map(one_line);
                form.file = match (given.filter(|name| !name.is_empty()), part.bytes().await?) {
                    // A browser sends this for a file that was not chosen.
                    (None, bytes) if bytes.is_empty() => None,
                    (name, bytes) => Some((name.unwrap_or_else(|| "The file".into()), bytes)),
                };
            } else if name != "file" {
                let value = part.text().await?.trim().to_owned();
                form.fields.extend((!value.is_empty()).then_some((name, value)));
            }
        }
        Ok(form)
    }

    pub fn take(&mut self, field: &str) -> Option<String> {
        self.fields.remove(field)
    }

    pub fn upload(&mut self) -> Reply<Option<Upload>> {
        let Some((name, file)) = self.file.take() else { return Ok(None) };
        let language = self.take("language").map(|code| code.parse::<Language>()).transpose();
        let language =
            language.map_err(|cause| Failure::new(ErrorCode::Validation, format!("`language`: {cause}")))?;
        Ok(Some(Upload { file, name, language, column: self.take("column"), sheet: self.take("sheet") }))
    }
}
