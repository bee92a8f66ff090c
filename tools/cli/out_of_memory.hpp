// Says that memory ran out even where no exception can carry the news.
#pragma once

namespace merels {

// An allocation may fail in a destructor, in an OpenMP task or while an exception is made. After
// this call the program then ends with its usual message and status, and does not abort.
void report_uncatchable_lack_of_memory();

}  // namespace merels
