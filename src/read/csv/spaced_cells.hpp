// Most padded files have one space after each delimiter, as in `1, 2, 3`, and no other padding.
// Their cells can be read in place, as if that space were a part of the delimiter.
#pragma once

#include <cstddef>
#include <string_view>

namespace typepivot {

/// The place of the first byte that shows any other padding, or the size of the text. It may stop
/// early inside quotes or at two spaces. The text must start a row, and be padded as a cell is.
size_t findUnevenPadding(std::string_view text, char delimiter);

}  // namespace typepivot
