// The parameters of a request to the API.
#pragma once

#include <initializer_list>
#include <set>
#include <string>
#include <string_view>

#include "system/named_values.hpp"
#include "tools/web/api/route.hpp"

namespace merels {

// Clients add parameters of their own, for example to get past a cache, so an unknown one is not
// an error. It is reported in the reply instead, unless its name begins with "_".
class WebParameters : public NamedValues {
 public:
  // Throws a bad-input Error if a known parameter is misspelt or has two different values.
  WebParameters(const Request& request, std::initializer_list<std::string_view> known);

  // The JSON object, with the key "ignored_parameters" added if there are any to report.
  [[nodiscard]] std::string with_ignored(std::string object) const;

 private:
  std::set<std::string> ignored_;
};

}  // namespace merels
