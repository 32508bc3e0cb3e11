// A session's tasks as JSON. Each function writes the members of one object.
#pragma once

#include "Session/Session.h"

namespace dialc::api {

void writeTask(JsonWriter &json, const Session &session, const ShowTask &task);
void writeTask(JsonWriter &json, const Session &session, const AskTask &task);
/// As a `consent` task.
void writeTask(JsonWriter &json, const Session &session, const BlockTask &task);
void writeTask(JsonWriter &json, const Session &session, const StepTask &task);
void writeTask(JsonWriter &json, const Session &session, const ActionTask &task);

} // namespace dialc::api
