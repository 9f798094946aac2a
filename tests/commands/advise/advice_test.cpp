#include "commands/advise/advice.hpp"

#include <gtest/gtest.h>

#include <random>

#include "../../config/fixtures.hpp"
#include "commands/advise/contest.hpp"
#include "commands/advise/show.hpp"

namespace texbench::advise {
namespace {

Row ended(const std::string& path, const std::string& layout, CaseResult result) {
  Case subject{fixtures::benchmarks.data(), path + layout, {{"path", path}, {"format", "f32"}, {"filter", "linear"}}};
  if (!layout.empty()) subject.params["layout"] = layout;
  return row_of(subject, std::move(result));
}

Row timed(const std::string& path, const std::string& layout, double time_ns, double setup_ns, double error,
          double noise = 0.001) {
  Measurement measured;
  measured.times_ns = {time_ns * (1 - noise), time_ns, time_ns * (1 + noise)};
  measured.lookups_per_pass = 1000;
  measured.sm_clock_hz = 1e9;
  measured.metrics = {{"setup_ns", setup_ns}, {"max_error", error}, {"extra_bytes", setup_ns > 0 ? 0x1p24 : 0.0}};
  measured.resolved = {{"stored_format", "f32"}, {"stored_extent", "64x64"}};
  measured.verification = "plugin";
  return ended(path, layout, measured);
}

Measurement& measurement(Row& row) { return std::get<Measurement>(row.result); }

Group group_of(const std::vector<Row>& rows) {
  Group group;
  for (const Row& row : rows) group.push_back(&row);
  return group;
}

Advice advise(const std::vector<Row>& rows, const Needs& needs, const Job& job = {}) {
  return weigh(group_of(rows), job, needs);
}

bool mentions(const Advice& advice, std::string_view words) { return advice.sentence.find(words) != std::string::npos; }

std::vector<Row> usual() {
  return {timed("ldg", "row_major", 2000, 0, 1e-7), timed("ldg", "tiled", 1500, 3000, 1e-7),
          timed("tex2d", "", 1000, 4500, 4e-3)};
}

std::string winner_of(const Advice& advice) {
  return advice.winner ? advice.ranked.at(*advice.winner).row().name : "nobody";
}

TEST(Advice, NamesTheFastestWithItsRatioErrorAndRepayment) {
  const auto outcomes = usual();
  const Advice advice = advise(outcomes, {});
  EXPECT_EQ(
      advice.sentence,
      "Use tex2d: 1.50 times as fast as the best plain load; it is off by up to 0.4% of the data's range; its "
      "copy of the data is repaid after 5 passes. That is for data that is read often. If it is read only once, as a "
      "video's frame is, the upload counts, and then use plain loads (ldg row_major): 2.75 times as fast as the "
      "best texture.");
  EXPECT_NEAR(advice.ranked[0].ratio.value_or(0), 1.5, 1e-9);
  EXPECT_NEAR(advice.ranked[0].ratio_uncertainty, 0.003, 1e-9);
  EXPECT_EQ(advice.ranked[1].passes_to_repay, 6);
  EXPECT_EQ(advice.ranked[2].passes_to_repay, 0);
}

TEST(Advice, SetsTheReadsAloneBesideTheWholeKernelIfTheyWereMeasured) {
  auto whole = usual();
  for (Row& row : whole) row.params["writes"] = "true";
  Job job;
  job.writes_param = "writes";
  const std::vector reads{timed("ldg", "row_major", 900, 0, 1e-7), timed("tex2d", "", 300, 4500, 4e-3)};
  const Advice both = weigh(group_of(whole), job, {}, group_of(reads));
  EXPECT_TRUE(mentions(both, "Use tex2d: 1.50 times"));
  EXPECT_TRUE(mentions(both, "For the reads alone, the best texture is 3.00 times"));

  const std::vector skipped{ended("tex2d", "", Skipped{"it only writes", Cause::unsupported})};
  const Advice alone = weigh(group_of(whole), job, {}, group_of(skipped));
  EXPECT_TRUE(mentions(alone, "Use tex2d: 1.50 times"));
  EXPECT_FALSE(alone.reads_only.has_value());
}

TEST(Advice, ChargesTheUploadOverTheGivenPasses) {
  const auto outcomes = usual();
  EXPECT_EQ(winner_of(advise(outcomes, {.max_error = {}, .passes = 4})), "ldgrow_major");
  const Advice advice = advise(outcomes, {.max_error = {}, .passes = 5});
  EXPECT_EQ(winner_of(advice), "tex2d");
  EXPECT_EQ(advice.ranked[0].standing.cost, 9500);
}

TEST(Advice, LeavesOutWhatIsNotAccurateEnough) {
  const auto outcomes = usual();
  const Advice advice = advise(outcomes, {.max_error = 1e-4, .passes = {}});
  EXPECT_EQ(winner_of(advice), "ldgtiled");
  EXPECT_FALSE(advice.ranked.back().accurate_enough);
  const Advice none = advise(outcomes, {.max_error = 1e-9, .passes = {}});
  EXPECT_EQ(winner_of(none), "nobody");
  EXPECT_TRUE(none.sentence.starts_with("No contender stays within an error of 1e-09")) << none.sentence;
}

TEST(Advice, LeavesOutWhatTakesTooMuchMemory) {
  Result result;
  result.rows = usual();
  const auto within = [](std::int64_t bytes) { return Needs{{}, {}, tie_margin, bytes}; };
  EXPECT_EQ(winner_of(advise(result.rows, within(1 << 24))), "tex2d");
  const Advice advice = advise(result.rows, within((1 << 24) - 1));
  EXPECT_EQ(advice.sentence, "Use plain loads (ldg row_major): no texture that was measured is small enough.");
  EXPECT_NE(advice_text(advice, {}, within(0), result).find("\nm tex2d"), std::string::npos);
  result.rows.erase(result.rows.begin());
  EXPECT_EQ(advise(result.rows, within(0)).sentence,
            "No contender stays within the memory allowed: the closest, ldg tiled, takes 16 MiB more.");
}

TEST(Advice, PointsOutTheBestThatNeedsNoCopy) {
  Result result;
  result.rows = usual();
  result.rows.push_back(timed("tex2d_pitch", "", 1800, 0, 4e-3));
  const Advice advice = advise(result.rows, {});
  EXPECT_NE(advice_text(advice, {}, {}, result).find("\n* tex2d_pitch"), std::string::npos);
  EXPECT_NE(advice_json(advice, {}, {}, result).find(R"("best_without_copy": "tex2d_pitch")"), std::string::npos);
  EXPECT_EQ(advise(result.rows, {.max_error = 1e-4, .passes = {}}).best_without_copy()->row().name, "ldgrow_major");
}

TEST(Advice, SaysWhatTheWinnerAssumesAndPrefersAnEqualThatAssumesLess) {
  auto outcomes = usual();
  measurement(outcomes[2]).resolved["assumes"] = "a circular orbit; sm_90";
  EXPECT_TRUE(mentions(advise(outcomes, {}), "; it assumes a circular orbit, and sm_90;"));
  outcomes.push_back(timed("tex2d_layered", "", 1010, 4500, 4e-3));
  EXPECT_EQ(winner_of(advise(outcomes, {})), "tex2d_layered");
}

TEST(Advice, PrefersPlainLoadsWithoutACopyWithinTheMargin) {
  const std::vector outcomes{timed("ldg", "row_major", 1015, 0, 1e-7), timed("ldg", "tiled", 1010, 3000, 1e-7),
                             timed("tex2d", "", 1000, 4500, 4e-3)};
  const Advice advice = advise(outcomes, {});
  EXPECT_EQ(advice.sentence, "No real difference: use plain loads (ldg row_major).");
  EXPECT_EQ(advice.ranked[0].passes_to_repay, std::nullopt);
  EXPECT_EQ(winner_of(advise(outcomes, {.max_error = {}, .passes = {}, .margin = 0.005})), "tex2d");
}

TEST(Advice, PrefersTheMoreAccurateOfTwoTexturesThatTie) {
  const std::vector outcomes{timed("ldg", "row_major", 2000, 0, 1e-7), timed("tex2d_gather", "", 1010, 4500, 1e-7),
                             timed("tex2d", "", 1000, 4500, 4e-3)};
  EXPECT_EQ(winner_of(advise(outcomes, {})), "tex2d_gather");
}

TEST(Advice, DoesNotPreferASimplerTextureThatNoLongerBeatsPlainLoads) {
  const std::vector outcomes{timed("ldg", "row_major", 1030, 0, 1e-7), timed("tex2d_pitch", "", 1019, 0, 4e-3),
                             timed("tex2d", "", 1000, 4500, 4e-3)};
  EXPECT_EQ(winner_of(advise(outcomes, {})), "tex2d");
}

TEST(Advice, DoesNotPreferASimplerPlainLoadThatLosesToTheTexture) {
  const std::vector outcomes{timed("ldg", "row_major", 1034, 0, 1e-7), timed("ldg", "tiled", 1016, 3000, 1e-7),
                             timed("tex2d", "", 1000, 4500, 4e-3)};
  EXPECT_EQ(winner_of(advise(outcomes, {})), "ldgtiled");
}

TEST(Advice, CountsHalfPrecisionAsAnAssumption) {
  std::vector outcomes{timed("ldg", "row_major", 2000, 0, 1e-7), timed("tex2d_layered", "", 1005, 4500, 4e-3),
                       timed("tex2d", "", 1000, 4500, 4e-3)};
  outcomes[2].params["format"] = measurement(outcomes[2]).resolved["stored_format"] = "f16x2";
  outcomes[2].contenders = "demo/rotate/filter=linear";
  EXPECT_EQ(winner_of(advise(outcomes, {})), "tex2d_layered");
}

TEST(Advice, DoesNotTrustNoiseOrAChangingClock) {
  std::vector outcomes{timed("ldg", "row_major", 1100, 0, 1e-7, 0.2), timed("tex2d", "", 1000, 4500, 4e-3)};
  EXPECT_EQ(advise(outcomes, {}).kind, Kind::unclear);
  outcomes[0] = timed("ldg", "row_major", 1100, 0, 1e-7);
  EXPECT_EQ(advise(outcomes, {}).kind, Kind::texture);
  std::get<Measurement>(outcomes[0].result).sm_clock_hz = 0.92e9;
  const Advice advice = advise(outcomes, {});
  EXPECT_EQ(advice.kind, Kind::unclear);
  EXPECT_EQ(winner_of(advice), "ldgrow_major");
}

TEST(Advice, DoubtsOnlyAGapThatTheClockCouldExplain) {
  for (const double plain_ns : {1210, 1330}) {
    std::vector outcomes{timed("ldg", "row_major", plain_ns, 0, 1e-7), timed("tex2d", "", 1000, 0, 4e-3)};
    for (const double clock_hz : {0.97e9, 1.03e9}) {
      measurement(outcomes[0]).sm_clock_hz = clock_hz;
      EXPECT_EQ(advise(outcomes, {}).kind, Kind::texture);
    }
  }
}

TEST(Advice, IsIncompleteWithoutAPlainLoad) {
  const std::vector outcomes{timed("tex2d", "", 1000, 4500, 4e-3), ended("ldg", "tiled", Skipped{"an odd reason"}),
                             ended("ldg", "row_major", Skipped{"no kernel for u8"})};
  const Advice advice = advise(outcomes, {}, {.defaults = {{"layout", "row_major"}}});
  EXPECT_EQ(advice.kind, Kind::incomplete);
  EXPECT_EQ(winner_of(advice), "nobody");
  EXPECT_EQ(advice.sentence, "No advice, since no plain load could be measured (ldg: no kernel for u8).");
}

TEST(Advice, IsIncompleteWithoutATextureAndGivesTheReasonThatMatters) {
  Result result;
  result.rows = {timed("ldg", "row_major", 1000, 0, 1e-7), ended("tex2d", "", Skipped{"unrelated"}),
                 ended("tex2d", "", Skipped{"needs 8 GiB", Cause::memory}), ended("tex2d", "", Skipped{"unrelated"})};
  const Advice advice = advise(result.rows, {});
  EXPECT_EQ(advice.sentence, "No advice, since no texture could be measured (tex2d: needs 8 GiB).");
  EXPECT_EQ(advice_text(advice, {}, {}, result).find("unrelated"), std::string::npos);
  EXPECT_NE(advice_json(advice, {}, {}, result).find(R"("verdict": "incomplete")"), std::string::npos);
}

TEST(Advice, StandsOnOneSideOnlyIfTheUserLeftTheOtherOut) {
  const std::vector outcomes{timed("tex2d", "", 1000, 4500, 4e-3)};
  EXPECT_EQ(advise(outcomes, {}).kind, Kind::incomplete);
  EXPECT_EQ(advise(outcomes, {}, {.user_chose_ways = true}).kind, Kind::texture);
}

TEST(Advice, SaysWhenTheLosersDidNotAllFit) {
  auto outcomes = usual();
  outcomes.push_back(ended("global", "tiled", Skipped{"unrelated"}));
  EXPECT_FALSE(mentions(advise(outcomes, {}), "might be faster"));
  outcomes.push_back(ended("global", "row_major", Skipped{"needs 8 GiB", Cause::memory}));
  EXPECT_TRUE(mentions(advise(outcomes, {}), "might be faster (global: needs 8 GiB)"));
}

TEST(Advice, GivesTheAnswerForOnePassOnlyWhereItDiffers) {
  const std::vector video{timed("ldg", "row_major", 1370, 0, 1e-7), timed("tex2d", "", 1000, 360, 4e-3)};
  const Advice advice = advise(video, {});
  EXPECT_EQ(advice.kind, Kind::texture);
  EXPECT_EQ(advice.read_once.value().kind, Kind::no_difference);
  EXPECT_TRUE(mentions(advice, "1.37 times") && mentions(advice, "then there is no real difference"))
      << advice.sentence;
  EXPECT_FALSE(mentions(advise(video, {.max_error = {}, .passes = 9}), "only once"));
  const std::vector cheap{timed("ldg", "row_major", 1370, 0, 1e-7), timed("tex2d", "", 1000, 10, 4e-3)};
  EXPECT_FALSE(mentions(advise(cheap, {}), "only once"));
}

TEST(Advice, SaysWhenTheWinnerStoresHalvesAndWhenOnlyReadsWereTimed) {
  auto outcomes = usual();
  EXPECT_FALSE(mentions(advise(outcomes, {}), "half precision") || mentions(advise(outcomes, {}), "Only reads"));
  EXPECT_TRUE(
      mentions(advise(outcomes, {}, {.about = {.title = "", .description = "", .takes_files = true}}), "Only reads"));
  measurement(outcomes[2]).resolved["stored_format"] = "f16x2";
  measurement(outcomes[2]).verification = "exact";
  EXPECT_TRUE(mentions(advise(outcomes, {}), "half precision") && mentions(advise(outcomes, {}), "Only reads"));
}

// As `advise` does it, with a scatter of 0.35% in each contender's time from one allocation to the next.
Kind advise_at_length(double ratio, std::mt19937& random, std::size_t& allocations) {
  std::normal_distribution<double> scatter(1, 0.0035);
  static const std::vector blank{timed("ldg", "row_major", 1, 0, 1e-7), timed("tex2d", "", 1, 0, 1e-7)};
  std::vector<Row> rows = blank;
  std::array<std::vector<Measurement>, 2> seen;
  do {
    for (std::size_t i = 0; i < 2; ++i) {
      Measurement& measured = seen.at(i).emplace_back(*blank[i].measured());
      set_times(measured, std::vector(9, 1000 * (i == 0 ? ratio : 1) * scatter(random)));
      rows[i].result = pooled(seen.at(i));
    }
  } while (is_near_margin(group_of(rows), {}, {}));
  allocations = seen[0].size();
  return advise(rows, {}).kind;
}

TEST(Advice, NearTheMarginNineteenRunsInTwentyAgree) {
  std::mt19937 random(1);  // NOLINT(*-random-generator-seed,cert-msc*): a test must repeat
  std::size_t allocations = 0;
  for (const auto& [ratio, kind] : {std::pair{1.0245, Kind::no_difference}, std::pair{1.04, Kind::texture}}) {
    int agreeing = 0;
    for (int run = 0; run < 100; ++run) agreeing += advise_at_length(ratio, random, allocations) == kind ? 1 : 0;
    EXPECT_GE(agreeing, 95) << ratio;
  }
  advise_at_length(1.2, random, allocations);
  EXPECT_EQ(allocations, 1U);
}

TEST(Advice, RefusesToJudgeAnErrorThatNobodyMeasured) {
  auto outcomes = usual();
  std::get<Measurement>(outcomes[0].result).metrics.clear();
  EXPECT_EQ(fixtures::input_error_of([&] { advise(outcomes, {.max_error = 1, .passes = {}}); }),
            "demo/rotate doesn't report its error. Leave --max-error out.");
}

TEST(Advice, IsPrintedAsATableThenASentenceThenCode) {
  Result record;
  record.rows = usual();
  record.rows.push_back(ended("global", "", Failed{"it misread"}));
  Advice advice = advise(record.rows, {});
  advice.code = "// its set-up\n";
  const std::string text = advice_text(advice, {}, {}, record);
  std::size_t place = 0;
  for (const char* part : {"> tex2d", "1.00 us", "1.500x", "0.003", "4.0e-03", "16 MiB", "4.50 us", "5 passes",
                           "FAILED global: it misread", "Use tex2d", "```cuda\n// its set-up"}) {
    place = text.find(part, place);
    ASSERT_NE(place, std::string::npos) << part << " in\n" << text;
  }
  EXPECT_NE(advice_json(advice, {}, {}, record).find(R"("verdict": "texture")"), std::string::npos);
}

TEST(Contest, HasEveryWayToReadOnce) {
  for (const char* filter : {"filter=linear", "Filter = linear_software"}) {
    std::vector<std::string> ways;
    for (auto& subject : contest_for(std::vector<std::string>{"demo/rotate"}, {filter}, fixtures::benchmarks).cases) {
      ways.push_back(subject.params["path"] + " " + subject.params["layout"] + " " + subject.params["filter"]);
    }
    EXPECT_EQ(ways, (std::vector<std::string>{"global row_major linear", "global tiled linear", "ldg row_major linear",
                                              "ldg tiled linear", "tex2d  linear", "tex2d  linear_software"}));
  }
}

}  // namespace
}  // namespace texbench::advise
