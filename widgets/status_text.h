#pragma once

#include "render/picture.h"
#include "widgets/document_state.h"

namespace fourtran {

/// What stands between the user and a good answer; empty if nothing does.
QString troubleText(const Picture& picture, const DocumentState& document);

QString statusText(const Picture& picture, bool live);

}  // namespace fourtran
