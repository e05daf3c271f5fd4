#include "describe/sql/tokens.hpp"

#include <algorithm>

#include "model/text.hpp"

namespace typepivot {

Token::Token() = default;
Token::Token(const Token& other) = default;
Token::Token(Token&& other) noexcept = default;
Token& Token::operator=(const Token& other) = default;
Token& Token::operator=(Token&& other) noexcept = default;
Token::~Token() = default;

Token::Token(TokenKind kind, std::string_view raw, const SqlSyntax& syntax)
    : kind(kind),
      raw(raw),
      value(kind == TokenKind::Text || kind == TokenKind::QuotedName ? unquoted(kind, raw, syntax)
                                                                     : lowerAscii(raw)) {}

bool Token::isAmong(std::string_view keywords) const {
  return isBare() && hasWord(keywords, value);
}

const Token* pairBrackets(Tokens& tokens, const SqlSyntax& syntax) {
  std::vector<size_t> open;
  const auto isInAngles = [&] { return !open.empty() && tokens[open.back()].is("<"); };
  for (size_t at = 0; at < tokens.size(); ++at) {
    const Token& token = tokens[at];
    const bool opensType = syntax.hasAngleBrackets && at > 0 && token.is("<") &&
                           tokens[at - 1].isAmong("array struct map range");
    const bool closes = token.isAmong(") ] }");
    // A `<` that is still open was a comparison.
    while (closes && isInAngles()) {
      open.pop_back();
    }
    if (opensType || token.isAmong("( [ {")) {
      open.push_back(at);
    } else if ((closes && !open.empty()) || (token.is(">") && isInAngles())) {
      tokens[open.back()].reach = at - open.back();
      open.pop_back();
    }
  }
  return open.empty() ? nullptr : &tokens[open.front()];
}

Tokens tokensOf(std::string_view text, const SqlSyntax& syntax) {
  Tokens tokens;
  for (bool followsGap = false; !text.empty();) {
    const Lexeme lexeme = scanLexeme(text, syntax);
    if (lexeme.kind != TokenKind::Gap) {
      const TokenKind kind = lexeme.isOpen ? TokenKind::Symbol : lexeme.kind;
      tokens.emplace_back(kind, text.substr(0, lexeme.size), syntax).followsGap = followsGap;
    }
    followsGap = lexeme.kind == TokenKind::Gap;
    text.remove_prefix(lexeme.size);
  }
  pairBrackets(tokens, syntax);
  return tokens;
}

std::string sqlOf(std::span<const Token> tokens) {
  std::string sql;
  for (const Token& token : tokens) {
    if (token.followsGap && !sql.empty() && !sql.ends_with('(') && !token.is(")")) {
      sql += ' ';
    }
    sql += token.raw;
  }
  return sql;
}

const Token& SqlCursor::peek(size_t ahead) const {
  static const Token nothing;
  return ahead < rest_.size() ? rest_[ahead] : nothing;
}

const Token& SqlCursor::take() {
  const Token& first = peek();
  rest_ = rest_.subspan(std::min<size_t>(first.reach + 1, rest_.size()));
  return first;
}

bool SqlCursor::startsWith(std::string_view keywords) const {
  return SqlCursor(*this).accept(keywords);
}

bool SqlCursor::accept(std::string_view keywords) {
  size_t count = 0;
  while (!keywords.empty()) {
    if (!peek(count++).is(takeUpTo(' ', keywords))) {
      return false;
    }
  }
  rest_ = rest_.subspan(count);
  return count > 0;
}

bool SqlCursor::acceptAny(std::string_view keywords) {
  const bool isThere = peek().isAmong(keywords);
  if (isThere) {
    take();
  }
  return isThere;
}

SqlCursor SqlCursor::takeGroup() {
  const size_t reach = peek().reach;
  if (reach == 0 || reach >= rest_.size()) {
    return SqlCursor();
  }
  const SqlCursor inside(rest_.subspan(1, reach - 1));
  take();
  return inside;
}

SqlCursor SqlCursor::takeUntil(std::string_view separator) {
  const SqlCursor start = *this;
  while (!isAtEnd() && !peek().is(separator)) {
    take();
  }
  const SqlCursor part(since(start));
  take();
  return part;
}

std::string SqlCursor::takeText() {
  std::string text;
  while (peek().kind == TokenKind::Text) {
    text += take().value;
  }
  return text;
}

std::span<const Token> SqlCursor::since(const SqlCursor& earlier) const {
  return earlier.rest_.first(earlier.rest_.size() - rest_.size());
}

}  // namespace typepivot
