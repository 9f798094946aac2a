#include "results/lines.hpp"

#include "results/context.hpp"
#include "results/rows.hpp"
#include "support/json.hpp"

namespace texbench {

std::string device_line(const DeviceInfo& device) { return json_text(device_json(device)); }

DeviceInfo device_from_line(std::string_view line) { return device_from(Json::parse(line)); }

std::string case_line(const Case& subject, const CaseResult& result) {
  Json row;
  row["name"] = subject.name;
  if (const auto* measured = std::get_if<Measurement>(&result)) {
    add_measurement(row, *measured, {});
    row["code"] = measured->code;
  } else if (const auto* skipped = std::get_if<Skipped>(&result)) {
    row["skipped"] = skipped->reason;
  } else {
    row["failed"] = std::get<Failed>(result).reason;
  }
  return json_text(row);
}

CaseResult result_from_line(std::string_view line) { return result_from(Json::parse(line)); }

std::string header_line(const RunRecord& record, bool replaces) {
  Json json;
  json["context"] = context_json(record);
  json["replaces"] = replaces;
  return json_text(json);
}

std::string progress_line(const RunRecord& record) { return json_text(progress_json(record)); }

}  // namespace texbench
