//! The one mapping from errors to HTTP.

use assize_record::{Error, ErrorCode};
use axum::{
    Json,
    http::{HeaderValue, StatusCode, header},
    response::{IntoResponse, Response},
};

const USUAL_WAIT_SECONDS: u64 = 15;

pub type Reply<T> = Result<T, Failure>;

/// An error as a response.
pub struct Failure {
    pub error: Error,
    status: StatusCode,
    wait_seconds: u64,
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let status = match error.code {
            ErrorCode::Validation | ErrorCode::Language => StatusCode::BAD_REQUEST,
            ErrorCode::Unauthorized => StatusCode::UNAUTHORIZED,
            ErrorCode::Forbidden => StatusCode::FORBIDDEN,
            ErrorCode::NotFound => StatusCode::NOT_FOUND,
            ErrorCode::Conflict => StatusCode::CONFLICT,
            ErrorCode::TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
            ErrorCode::Processing => StatusCode::UNPROCESSABLE_ENTITY,
            ErrorCode::RateLimited => StatusCode::TOO_MANY_REQUESTS,
            ErrorCode::Source | ErrorCode::Provider | ErrorCode::Jury => StatusCode::BAD_GATEWAY,
            ErrorCode::Busy | ErrorCode::Interrupted | ErrorCode::Model | ErrorCode::Config => {
                StatusCode::SERVICE_UNAVAILABLE
            }
            ErrorCode::Storage | ErrorCode::Io | ErrorCode::Internal => StatusCode::INTERNAL_SERVER_ERROR,
        };
        let wait_seconds = assize_service::accounts::wait_seconds(&error).unwrap_or(USUAL_WAIT_SECONDS);
        Self { error, status, wait_seconds }
    }
}

impl Failure {
    pub fn new(code: ErrorCode, message: impl Into<String>) -> Self {
        Error::new(code, message).into()
    }

    /// A request that HTTP itself has a status for.
    pub fn of_status(status: StatusCode, message: impl Into<String>) -> Self {
        let code = match status {
            StatusCode::PAYLOAD_TOO_LARGE => ErrorCode::TooLarge,
            _ if status.is_server_error() => ErrorCode::Internal,
            _ => ErrorCode::Validation,
        };
        Self { status, ..Self::new(code, message) }
    }

    pub fn for_seconds(self, wait_seconds: u64) -> Self {
        Self { wait_seconds, ..self }
    }
}

impl IntoResponse for Failure {
    fn into_response(self) -> Response {
        let Self { mut error, status, wait_seconds } = self;
        let extra = match error.code {
            ErrorCode::RateLimited | ErrorCode::Busy | ErrorCode::Interrupted => {
                Some([(header::RETRY_AFTER, HeaderValue::from(wait_seconds))])
            }
            ErrorCode::Unauthorized => Some([(header::WWW_AUTHENTICATE, HeaderValue::from_static("Bearer"))]),
            // Its message names the operator's files, and quotes nothing of a case.
            ErrorCode::Storage => {
                tracing::error!("{error}");
                error.message = match assize_service::is_disk_full(&error) {
                    true => "The server's disk is full, so this was not saved. Tell whoever runs it, and try again later.",
                    false => "The server cannot use its database. Its log says why.",
                }
                .into();
                None
            }
            _ => None,
        };
        (status, extra, Json(error)).into_response()
    }
}

/// Gives the framework's own refusals the shape of every other error.
pub async fn in_shape(response: Response) -> Response {
    let status = response.status();
    let is_plain = response
        .headers()
        .get(header::CONTENT_TYPE)
        .is_none_or(|kind| kind.as_bytes().starts_with(b"text/plain"));
    if !is_plain || status.as_u16() < 400 {
        return response;
    }
    let said = axum::body::to_bytes(response.into_body(), 4096).await.unwrap_or_default();
    let message = match status {
        StatusCode::METHOD_NOT_ALLOWED => {
            "This route does not take that method. See /api/v1/openapi.json.".into()
        }
        _ => String::from_utf8_lossy(&said),
    };
    Failure::of_status(status, message).into_response()
}
