// Lets a lookup go on past bytes that its host has not fetched yet.
//
// A web page cannot wait for the network in the middle of a call. So its reader notes which bytes
// were asked for and throws NotReady, and the page makes the call again when they have come. Each
// such attempt costs a round trip, so it should ask for as much as it can: a loop over moves tries
// them all before it gives up.
#pragma once

#include <atomic>

#include "system/error.hpp"

namespace merels {

class NotReady : public Error {
 public:
  NotReady() : Error(Fault::system, "some bytes of the database have not been fetched yet") {}
};

// Runs lookups that do not depend on each other, and remembers whether any was not ready. Threads
// may share it.
class Attempts {
 public:
  template <class Lookup>
  void run(const Lookup& lookup) {
    try {
      lookup();
    } catch (const NotReady&) {
      complete_ = false;
    }
  }

  // Throws NotReady unless every lookup has finished.
  void require_complete() const {
    if (!complete_) throw NotReady();
  }

 private:
  std::atomic<bool> complete_ = true;
};

// Calls lookup(item) for each item, and then throws NotReady if any of the calls did.
template <class Items, class Lookup>
void attempt_each(Items&& items, const Lookup& lookup) {
  Attempts attempts;
  for (auto&& item : items) attempts.run([&] { lookup(item); });
  attempts.require_complete();
}

}  // namespace merels
