#include "config/members.hpp"

#include "support/text.hpp"

namespace texbench {

Members members_of(Node object, const Vocabulary& keys) {
  constexpr std::size_t most_kept = 32;
  Members members{std::vector<Node>(keys.words().size()), {}, {}};
  if (!object.is(Node::Kind::object)) return members;
  for (const Node child : object) {
    const auto index = keys.index_of(child.key());
    if (index && !members[*index]) {
      members.by_key[*index] = child;
    } else if (auto& others = index ? members.repeats : members.unknown; others.size() < most_kept) {
      others.push_back(child);
    }
  }
  return members;
}

std::string repeat_mistake(Node repeat) {
  return "duplicate key " + in_quotes(repeat.key()) +
         ". Give it once, in whichever case and spacing; a list sweeps several values.";
}

}  // namespace texbench
