#include "base/packing.hpp"

#include <stb_image.h>

#include <charconv>
#include <cstdint>
#include <memory>

#include "base/math.hpp"
#include "base/text.hpp"

// stb_image_write.h documents this, but declares it only with its implementation.
extern "C" unsigned char* stbi_zlib_compress(unsigned char* data, int size, int* packed_size,
                                             int quality);

namespace sweeplab {
namespace {

constexpr std::string_view base64url =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

/// The same bits, in groups of another size. Any that are left over are padded or dropped.
std::string regrouped(std::string_view groups, unsigned from_bits, unsigned to_bits) {
  std::string result;
  unsigned bits = 0;
  unsigned held = 0;
  const auto take = [&](unsigned group) {
    result += static_cast<char>(group & ((1U << to_bits) - 1));
  };
  for (const char group : groups) {
    bits = bits << from_bits | static_cast<unsigned char>(group);
    for (held += from_bits; held >= to_bits; held -= to_bits) take(bits >> (held - to_bits));
  }
  if (held > 0 && to_bits < from_bits) take(bits << (to_bits - held));
  return result;
}

/// The four bytes that end a zlib stream, which stb does not check.
std::string adler32_of(std::string_view text) {
  std::uint32_t sum = 1;
  std::uint32_t sum_of_sums = 0;
  for (const char c : text) {
    sum = (sum + static_cast<unsigned char>(c)) % 65521;
    sum_of_sums = (sum_of_sums + sum) % 65521;
  }
  return {static_cast<char>(sum_of_sums >> 8U), static_cast<char>(sum_of_sums),
          static_cast<char>(sum >> 8U), static_cast<char>(sum)};
}

}  // namespace

std::string packed_text(std::string_view text) {
  if (text.empty()) return {};
  std::string input(text);
  int size = 0;
  const std::unique_ptr<void, decltype(&std::free)> bytes(
      stbi_zlib_compress(reinterpret_cast<unsigned char*>(input.data()), count(input), &size, 32),
      std::free);
  if (!bytes) throw std::bad_alloc();
  std::string packed =
      regrouped({static_cast<const char*>(bytes.get()), static_cast<std::size_t>(size)}, 8, 6);
  for (char& digit : packed) digit = base64url[digit];
  return packed;
}

std::optional<std::string> unpacked_text(std::string_view packed, std::size_t most_bytes) {
  if (packed.empty()) return "";
  if (packed.find_first_not_of(base64url) != std::string_view::npos) return std::nullopt;
  std::string digits(packed);
  for (char& digit : digits) digit = static_cast<char>(base64url.find(digit));
  const std::string bytes = regrouped(digits, 6, 8);

  constexpr std::size_t best_ratio = 1032;  // That the format allows.
  std::string text(std::min(most_bytes / best_ratio + 1, bytes.size()) * best_ratio, '\0');
  const int size = stbi_zlib_decode_buffer(text.data(), count(text), bytes.data(), count(bytes));
  if (size < 0 || static_cast<std::size_t>(size) > most_bytes) return std::nullopt;
  text.resize(size);
  return bytes.ends_with(adler32_of(text)) ? std::optional(std::string(text)) : std::nullopt;
}

std::string percent_encoded(std::string_view text) {
  std::string result;
  for (const char c : text)
    result += c == '.' || base64url.find(c) != std::string_view::npos
                  ? std::string(1, c)
                  : fmt::format("%{:02X}", static_cast<unsigned char>(c));
  return result;
}

std::string percent_decoded(std::string_view text) {
  std::string result;
  for (std::size_t at = 0; at < text.size(); ++at) {
    unsigned char byte = 0;
    const bool escaped =
        text[at] == '%' && at + 2 < text.size() &&
        std::from_chars(&text[at + 1], &text[at + 1] + 2, byte, 16).ptr == &text[at + 1] + 2;
    result += escaped ? static_cast<char>(byte) : text[at];
    if (escaped) at += 2;
  }
  return result;
}

}  // namespace sweeplab
