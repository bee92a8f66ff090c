// Gives each thread an object of its own, which is destroyed when the thread ends.
#pragma once

#ifdef __MINGW32__
#include <pthread.h>
#endif

namespace merels {

// All callers that name the same type share the thread's object.
template <class Object>
Object& per_thread() {
#ifdef __MINGW32__
  // MinGW frees the memory of a thread_local object before it calls the destructor.
  static const pthread_key_t key = [] {
    pthread_key_t made = {};
    ::pthread_key_create(&made, [](void* object) { delete static_cast<Object*>(object); });
    return made;
  }();
  if (::pthread_getspecific(key) == nullptr) ::pthread_setspecific(key, new Object);
  return *static_cast<Object*>(::pthread_getspecific(key));
#else
  thread_local Object object;
  return object;
#endif
}

}  // namespace merels
