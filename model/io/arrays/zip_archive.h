#pragma once

#include <map>

#include "model/io/byte_source.h"

namespace fourtran {

using ZipMembers = std::vector<std::pair<std::string, ByteSource>>;

/// The members of a zip archive, stored or deflated, none of which has been read yet. Reading one to its end checks its
/// CRC. Throws InputError.
ZipMembers openZip(const ByteSource& bytes);

/// The first member whose name ends in `ending`; null if there is none.
const ByteSource* findMember(const ZipMembers& members, std::string_view ending);

}  // namespace fourtran
