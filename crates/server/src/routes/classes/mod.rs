//! Classes, their pupils, and the trials that a teacher paces.

mod classroom;
mod groups;
mod pupils;
mod trials;

use utoipa_axum::{router::OpenApiRouter, routes};

pub use self::classroom::keep_out_stakes;
use crate::App;

pub fn all() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .routes(routes!(groups::list_classes, groups::make_class))
        .routes(routes!(groups::get_class, groups::change_class, groups::delete_class))
        .routes(routes!(groups::renew_class_code))
        .routes(routes!(groups::draw_class_code))
        .routes(routes!(groups::assign_set, groups::unassign_set))
        .routes(routes!(groups::get_class_results))
        .routes(routes!(groups::export_class))
        .routes(routes!(pupils::join_class))
        .routes(routes!(pupils::rejoin_class))
        .routes(routes!(pupils::rename_pupil, pupils::remove_pupil))
        .routes(routes!(pupils::make_return_code))
        .routes(routes!(trials::start_class_trial))
        .routes(routes!(trials::get_class_trial))
        .routes(routes!(trials::advance_class_trial, trials::end_class_trial))
        .routes(routes!(trials::get_class_trial_events))
        .routes(routes!(trials::guess_in_class))
        .routes(routes!(trials::predict_in_class))
}
