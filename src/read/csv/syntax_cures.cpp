#include "read/csv/record.hpp"
#include "read/csv/stray_quotes.hpp"

namespace typepivot {

std::vector<Cure> syntaxCures(std::string_view source, const CsvSyntax& syntax, size_t width,
                              QuoteUse use) {
  const auto mends = [&](char quote, char escape) {
    CsvSyntax other = syntax.withoutQuotes();
    other.quote = quote;
    other.escape = escape;
    CsvRecord record;
    return (quote != syntax.quote || escape != syntax.escape) &&
           splitRecord(source, true, other, record) == Split::Done && record.width() == width;
  };
  std::vector<Cure> cures;
  if (source.find('\\') != source.npos && mends(syntax.quote, '\\')) {
    // Any other reading would leave that backslash in the value.
    return {inferCure("Read a backslash as an escape", {"escape"}, "\\")};
  }
  if (syntax.quote != 0 && !use.doublesQuotes && mends(syntax.quote, 0)) {
    cures.push_back(inferCure("Keep the quotes inside values", {"escape"}, ""));
  }
  if (!use.quotesCells && mends(0, 0)) {
    cures.push_back(readQuotesAsText());
  } else if (!use.quotesCells && mends('\'', '\'')) {
    cures.push_back(inferCure("Read apostrophes as quotes", {"quote"}, "'"));
  }
  return cures;
}

Cure readQuotesAsText() { return inferCure("Read quotes as plain text", {"quote"}, ""); }

}  // namespace typepivot
