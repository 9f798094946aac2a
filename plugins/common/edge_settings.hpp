// The parameters `address` and `border_color` of a benchmark whose kernels are recipes.
#pragma once

#include <charconv>

#include "common/recipe_work.hpp"

// A parameter's numbers, parted by blanks, plus signs, semicolons or commas, in any brackets.
inline std::vector<double> numbers_in(const char* name, std::string_view text) {
  constexpr std::string_view between = " +;,[]()";
  std::vector<double> numbers;
  for (auto at = text.find_first_not_of(between); at != std::string_view::npos;
       at = text.find_first_not_of(between, at)) {
    const auto [end, error] = std::from_chars(text.data() + at, text.data() + text.size(), numbers.emplace_back());
    const std::string word(text.substr(at, text.find_first_of(between, at) - at));
    at = end - text.data();
    const bool is_whole = at == text.size() || between.find(text[at]) != std::string_view::npos;
    need(error == std::errc() && is_whole && std::abs(numbers.back()) < 1e30,
         std::string(name) + " has \"" + word + "\", which is no finite number: write the numbers out, as in 1+0.5+0");
  }
  return numbers;
}

class EdgeSettings {
 public:
  // `address` takes so many modes. An optional one is in a case's name only if it isn't `clamp`.
  void declare(texbench::Params& params, std::initializer_list<int> counts, bool is_optional = true) {
    std::vector<std::string> words;
    for (const int count : counts) {
      for (int choice = 0; choice < 1 << (2 * count); ++choice) {
        std::vector<std::string> parts;
        for (int axis = count; axis-- > 0;)
          parts.emplace_back(spelling(static_cast<Address>((choice >> (2 * axis)) & 3)));
        words.push_back(recipe::joined(parts, "+"));
      }
    }
    texbench::Param& address =
        params.add_text("address", address_, "clamp", "What lies beyond an edge: one mode, or one for each axis");
    if (is_optional) address.optional();
    address.type = TEXBENCH_PARAM_CHOICE;
    address.words = recipe::joined(words, ",");
    std::erase_if(words, [](const std::string& word) { return word.find("border") == std::string::npos; });
    params.add_text("border_color", border_, "0", "A number, or one for each channel: 1+0.5+0")
        .only_if("address=" + recipe::joined(words, ","))
        .optional();
  }

  // One for all axes, or one for each.
  [[nodiscard]] std::vector<Address> modes() const {
    std::vector<Address> found;
    std::istringstream words(address_);
    for (std::string word; std::getline(words, word, '+');)
      found.push_back(texbench::parse_word<Address>(word).value_or(Address::clamp));
    return found;
  }

  // A number for each channel, or for all.
  [[nodiscard]] std::vector<double> border(Scalar scalar, std::size_t channels) const {
    std::vector<double> numbers = numbers_in("border_color", border_);
    need(numbers.size() == 1 || numbers.size() == channels, "border_color takes one number, or one for each channel");
    const Format format{scalar};
    const double most = format.is_normalized() ? 1 : scalar == Scalar::f16 ? 65504 : 1e30;
    const double least = format.is_normalized() && !format.is_signed_integer() ? 0 : -most;
    need(std::ranges::min(numbers) >= least && std::ranges::max(numbers) <= most,
         "border_color is a value as the kernel reads it, which for " + to_string(format) + " runs from " +
             literal(least) + " to " + literal(most));
    return numbers;
  }

  // From `first` on among the border's numbers.
  [[nodiscard]] recipe::Sampling sampling(Blend blend, Format format, const std::vector<double>& border,
                                          std::size_t first = 0) const {
    std::vector<Address> each = modes();
    recipe::Sampling sampling{blend, each.front()};
    each.resize(3, sampling.address);
    if (std::ranges::count(each, sampling.address) < 3) sampling.each = {each[0], each[1], each[2]};
    for (int c = 0; c < format.channels && sampling.has(Address::border); ++c) {
      const double value = border.at(std::min(first + c, border.size() - 1));
      sampling.border.at(c) = recipe::representable(format.scalar, static_cast<float>(value));
    }
    return sampling;
  }

 private:
  std::string address_, border_ = "0";
};

// Floats run from 0 to 1, or as far as their border colour.
inline double range_with_border(const Form& form) {
  if (!form.format.is_float()) return recipe::range_of(form.format.scalar);
  const auto [least, most] = std::ranges::minmax(form.sampling.border);
  return std::max(most, 1.0F) - std::min(least, 0.0F);
}

// Noise over all that range. Narrower data would make its errors look small beside the border.
inline recipe::Helper noise_with_border(const std::string& buffer, const Form& form, std::int64_t numbers) {
  const auto range = static_cast<float>(range_with_border(form));
  const float least = std::min(std::ranges::min(form.sampling.border), 0.0F);
  const bool is_wider = form.format.is_float() && range > 1;
  return recipe::make_noise(buffer, form.format.scalar, numbers,
                            is_wider ? "value = fmaf(value, " + literal(range) + ", " + literal(least) + ");\n" : "");
}
