#include "api/infer_session.hpp"

#include <optional>
#include <utility>

#include "api/operation.hpp"
#include "decode/row_decoder.hpp"
#include "infer/decide.hpp"
#include "mapping/routed_schema.hpp"
#include "profile/table_profiler.hpp"
#include "read/table_reader.hpp"

namespace typepivot {
namespace {

const Operation inferDeclared("inferDeclared", [](JsonView request) {
  const InferSettings settings(request.at("options"));
  if (settings.import.into) {
    request.at("options").at("into").fail("needs data to match with the table", "Pass a file.");
  }
  const Binder binder(settings.table, settings.options);
  return toJson(decideSchema(settings, {.binder = binder}, settings.declarations.warnings));
});

ReadOptions readOptionsOf(const InferSettings& settings, JsonView request) {
  ReadOptions options = settings.options.read;
  options.encoding = request.findText("encoding").value_or(options.encoding);
  return options;
}

}  // namespace

class InferSession::Job final : private RowSink {
 public:
  explicit Job(JsonView request)
      : settings_(request.at("options")),
        warnings_(settings_.declarations.warnings),
        binder_(settings_.table, settings_.options),
        profiler_(binder_, settings_.failsOnConflict(ConflictPolicy::Fail)),
        decoder_(binder_.declaredColumns(), settings_.options.values, Omissions::Keep),
        router_(settings_.import, settings_.documentColumns()),
        reader_(readOptionsOf(settings_, request), *this, warnings_),
        awaitsSample_(settings_.options.stopAtSample ||
                      request.findBoolean("wantsPreview").value_or(false)) {
    if (!settings_.options.table && !settings_.declarations.table) {
      settings_.options.table = request.findText("defaultTable");
    }
  }

  TableReader& reader() { return reader_; }
  std::optional<FileShape> file() const { return router_.routeFile(reader_.describe()); }
  uint64_t rows() const { return profiler_.rows(); }
  std::optional<Json>& preview() { return preview_; }

  /// Reads, and says in any error how the file was being read.
  void read(FunctionRef<void()> work) {
    try {
      work();
    } catch (Error& error) {
      // A broken row just past the sample only shows that the file goes on.
      if (settings_.options.stopAtSample && rows() == settings_.options.sampleRows &&
          !profiler_.hasConflict()) {
        isComplete_ = false;
        return;
      }
      error.file = file();
      throw;
    }
  }

  bool hasStopped() const { return !isComplete_ || hasFailed(); }

  Json schema(bool isPreview) const {
    Schema decided =
        decideSchema(settings_,
                     {.binder = binder_,
                      .root = &profiler_.root(),
                      .file = file(),
                      .complete = isComplete_ && !isPreview,
                      .isPreview = isPreview,
                      .isCutShort = hasFailed(),
                      .earlier = settings_.import.into ? &settings_.import.into->columns : nullptr},
                     warnings_);
    finishRouting(decided, settings_.import, router_);
    return toJson(decided);
  }

 private:
  bool hasFailed() const { return profiler_.hasConflict(); }

  void setColumns(const std::vector<std::string>& names) override {
    const std::vector<std::string>& routed = router_.routeHeader(names);
    profiler_.setColumns(routed);
    decoder_.setColumns(routed);
  }

  bool takeBatch(const CsvBatch& batch) override {
    const uint64_t sampleLeft = awaitsSample_ ? settings_.options.sampleRows - rows() : batch.rows;
    if (sampleLeft >= batch.rows) {
      profiler_.add(decoder_.decode(batch));
      return !hasFailed();
    }
    profiler_.add(decoder_.decode(batch.slice(0, sampleLeft)));
    return !hasFailed() && endSample() &&
           takeBatch(batch.slice(sampleLeft, batch.rows - sampleLeft));
  }

  bool takeRecord(const JsonRecord& record) override {
    if (awaitsSample_ && rows() == settings_.options.sampleRows && !endSample()) {
      return false;
    }
    const JsonRecord routed{router_.routeRecord(decoder_.unwrap(record)), record.lines};
    profiler_.add(JsonRecord{decoder_.decode(routed), record.lines});
    return !hasFailed();
  }

  /// Returns whether to read on.
  bool endSample() {
    awaitsSample_ = false;
    if (settings_.options.stopAtSample) {
      isComplete_ = false;
    } else if (!profiler_.root().members.empty()) {
      preview_ = schema(true);
    }
    return isComplete_;
  }

  InferSettings settings_;
  Warnings warnings_;
  Binder binder_;
  TableProfiler profiler_;
  RowDecoder decoder_;
  ColumnRouter router_;
  TableReader reader_;
  bool awaitsSample_;
  bool isComplete_ = true;
  std::optional<Json> preview_;
};

InferSession::InferSession() = default;
InferSession::~InferSession() = default;

std::string InferSession::start(const std::string& request) {
  return reply([&] {
    const Json arguments = Json::parse(request, Code::InvalidOption, "An option");
    job_ = std::make_unique<Job>(arguments.view(Code::InvalidOption));
    return Json();
  });
}

bool InferSession::attempt(FunctionRef<void()> work) {
  failure_ = failureOf([&] { job_->read(work); });
  return failure_.empty() && !job_->hasStopped();
}

uintptr_t InferSession::reserve(size_t bytes) {
  char* room = nullptr;
  attempt([&] { room = job_->reader().reserve(bytes); });
  return reinterpret_cast<uintptr_t>(room);
}

int InferSession::write(size_t bytes) {
  if (!attempt([&] { job_->reader().commit(bytes); })) {
    return kFinish;
  }
  return job_->preview() ? kTakePreview : kGoOn;
}

double InferSession::rows() const { return static_cast<double>(job_->rows()); }

std::string InferSession::takePreview() {
  return reply([&] { return std::exchange(job_->preview(), std::nullopt).value_or(Json()); });
}

std::string InferSession::finish() {
  if (failure_.empty() && !job_->hasStopped()) {
    attempt([&] { job_->reader().finish(); });
  }
  if (!failure_.empty()) {
    return failure_;
  }
  return reply([&] {
    try {
      return job_->schema(false);
    } catch (Error& error) {
      error.file = job_->file();
      throw;
    }
  });
}

}  // namespace typepivot
