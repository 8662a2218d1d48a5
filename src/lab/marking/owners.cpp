#include "lab/marking/owners.hpp"

#include "base/math.hpp"
#include "base/text.hpp"
#include "lab/marking/class_index.hpp"

namespace sweeplab {
namespace {

/// "a", "a/b" and "a/b/c.csv".
std::vector<std::string_view> paths_down_to(std::string_view path) {
  std::vector<std::string_view> paths;
  for (std::size_t end = path.find('/'); end != path.npos; end = path.find('/', end + 1))
    paths.push_back(path.substr(0, end));
  paths.push_back(path);
  return paths;
}

/// The last part of a path, without a file's ending.
std::string_view bare_name(std::string_view path, bool is_file) {
  const std::string_view part = path.substr(path.rfind('/') + 1);
  return is_file || folded(part).ends_with(".zip") ? part.substr(0, part.rfind('.')) : part;
}

class OwnerFinder {
 public:
  OwnerFinder(std::span<const HandedIn> files, std::span<const Student> students)
      : paths_(files), index_(students) {
    for (const HandedIn& file : files)
      for (const std::string_view path : paths_down_to(file.path)) {
        const std::vector<SiteLabel> labels = paths_.labels_of(path);
        for (const SiteLabel& label : labels)
          votes_[label.site] += by_label(label).owners.empty() ? 0 : 1;
        if (!labels.empty()) break;
      }
    for (const HandedIn& file : files) {
      const std::vector<std::string_view> paths = paths_down_to(file.path);
      for (int depth = 1; depth < count(paths); ++depth) {
        const Ownership inner = named_in(file, std::span(paths).subspan(depth));
        std::set<int>& named = named_inside_[std::string(paths[depth - 1])];
        named.insert(inner.owners.begin(), inner.owners.end());
        if (inner.owners.empty() && inner.label.site != Site::other) named.insert(nobody_known);
      }
    }
  }

  Ownership of(const HandedIn& file) const {
    std::vector<std::string_view> paths = paths_down_to(file.path);
    std::erase_if(paths,
                  [&](std::string_view path) { return path != file.path && holds_a_class(path); });
    return named_in(file, paths);
  }

 private:
  static constexpr int nobody_known = -1;

  /// "Physics 101" is not the folder of the student whose ID is 101, if others' files are in it.
  bool holds_a_class(std::string_view folder) const {
    const std::string_view name = bare_name(folder, false);
    const std::optional<int> student = index_.find_in(name).sure;
    if (!paths_.labels_of(folder).empty() ||
        (student && index_.sharing_a_word(name).contains(*student)))
      return false;
    std::set<int> others = named_inside_.at(std::string(folder));
    if (student) others.erase(*student);
    const bool is_bare_id = slug_of(name).find('-') == std::string::npos;
    return others.size() >= (student && !is_bare_id ? 1U : 2U);
  }

  /// By the outermost of these parts of its path that says.
  Ownership named_in(const HandedIn& file, std::span<const std::string_view> paths) const {
    Ownership found;
    for (const std::string_view path : paths) {
      if (const std::vector<SiteLabel> labels = paths_.labels_of(path); !labels.empty()) {
        // A student can name a file so that it looks like another site's too.
        const auto likelihood = [&](const SiteLabel& label) {
          return std::pair(votes_for(label.site), path.size() - label.length);
        };
        found = by_site(std::ranges::max(labels, {}, likelihood), path);
        note_other_name(found, std::string_view(file.path).substr(found.label.length));
        return found;
      }
      const Match match = index_.find_in(bare_name(path, path == file.path));
      if (match.sure) {
        found = {{*match.sure}, {}, {}, {}};
        note_other_name(found, std::string_view(file.path).substr(path.size()));
        return found;
      }
      if (!match.candidates.empty())
        found.candidates.assign(match.candidates.begin(), match.candidates.end());
      if (match.is_ambiguous) break;
    }
    return found;
  }

  int votes_for(Site site) const { return votes_.contains(site) ? votes_.at(site) : 0; }

  Ownership by_label(const SiteLabel& label) const {
    Ownership found{{}, {}, {}, label};
    for (const SiteLabel::Person& person : label.people) {
      const Match match = index_.find(person, label.site);
      if (match.sure) found.owners.push_back(*match.sure);
      found.candidates.insert(found.candidates.end(), match.candidates.begin(),
                              match.candidates.end());
    }
    return found;
  }

  Ownership by_site(const SiteLabel& label, std::string_view path) const {
    Ownership found = by_label(label);
    if (label.site != Site::canvas || votes_for(Site::canvas) > 0 || label.people.empty())
      return found;
    // If no file is Canvas's, then hw1_1001_20261003_trace.csv was typed by a person.
    const Match by_name = index_.find_in(label.people[0].name);
    const Match by_all = index_.find_in(bare_name(path.substr(0, label.length), false));
    if (by_all.sure && !by_name.is_ambiguous &&
        (!by_name.sure || !index_.is_known_to(*by_name.sure, Site::canvas)))
      found = {{*by_all.sure}, {}, {}, {Site::other, {}, label.length}};
    return found;
  }

  void note_other_name(Ownership& found, std::string_view typed) const {
    const std::optional<int> named = index_.find_in(bare_name(typed, true)).sure;
    if (!named || std::ranges::count(found.owners, *named) > 0) return;
    if (!found.owners.empty()) found.also_named = named;
    if (found.owners.empty() && found.candidates.empty()) found.candidates = {*named};
  }

  SitePaths paths_;
  ClassIndex index_;
  std::map<Site, int> votes_;  // How many files each site's form finds an owner for.
  std::map<std::string, std::set<int>> named_inside_;  // For each folder.
};

}  // namespace

std::vector<Ownership> find_owners(std::span<const HandedIn> files,
                                   std::span<const Student> students) {
  const OwnerFinder finder(files, students);
  std::vector<Ownership> all;
  for (const HandedIn& file : files) all.push_back(finder.of(file));
  return all;
}

std::vector<Student> students_named_by(std::span<const HandedIn> files,
                                       std::vector<Ownership>& ownerships) {
  std::vector<Student> students;
  std::map<std::pair<std::string, std::string>, int> known;
  for (int i = 0; i < count(files); ++i) {
    Ownership& ownership = ownerships[i];
    if (ownership.label.is_record) continue;
    std::vector<SiteLabel::Person> people = ownership.label.people;
    const std::string_view path = files[i].path;
    const std::string_view top = ownership.label.site == Site::gradescope
                                     ? path.substr(0, ownership.label.length)
                                     : paths_down_to(path)[0];
    if (people.empty()) people = {{std::string(bare_name(top, top == path)), {}}};
    for (const SiteLabel::Person& person : people) {
      const std::string id = person.ids.empty() ? "" : person.ids.back();
      const std::string name(person.name.empty() ? id : trimmed(person.name));
      const auto [entry, is_new] = known.emplace(std::pair(name, id), count(students));
      if (is_new)
        students.push_back(
            {name, id.empty() ? std::vector<StudentId>{} : std::vector{StudentId{"", id}}});
      ownership.owners.push_back(entry->second);
    }
  }
  return students;
}

}  // namespace sweeplab
