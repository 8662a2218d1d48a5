#pragma once

#include <filesystem>
#include <map>

#include "lab/homework/task.hpp"
#include "lab/marking/roster.hpp"

// An assignment is a folder:
//
//     post/index.html        for the whole class
//     students/NAME.json     each student's scene
//     answers/NAME.csv       work that passes
//     answers/NAME.json      the scene with the lecturer's script, if that is the method asked for
//     answers/class.csv      who got what
//     answers/record/        the seed, the scene and each roster, as they were given
namespace sweeplab {

/// Which solve of a scene is to be handed in.
struct SetSolve {
  int lane = 0;
  int frame = 0;
};

/// A line of class.csv.
struct Assigned {
  std::string listed_name;  ///< As it was first given, which later rosters leave alone.
  std::string listed_id;
  SetSolve solve;
  int draw = 0;  ///< How many earlier draws gave numbers that someone else had.
  std::vector<std::pair<std::string, std::string>> values = {};  ///< Paths, each with its JSON.
};

struct Assignment {
  /// Has no students if the folder holds no assignment. Throws InputError.
  explicit Assignment(std::filesystem::path in_folder = {});

  std::filesystem::path folder;
  std::optional<int> seed;
  std::vector<Student> students;
  std::vector<Assigned> assigned;  ///< One for each student.
  /// A roster, and which student each of its lines is, if any.
  struct Listing {
    Roster roster;
    std::vector<std::optional<int>> students;
  };
  std::vector<Listing> listings;  ///< The oldest first.

  /// Takes in what a roster says of the students who are here. Throws InputError.
  void learn_from(Roster roster);
  /// The same, and adds the others too, who have no numbers yet.
  void enrol(Roster roster);

  std::filesystem::path scene_file(int student) const;
  std::filesystem::path answer_file(int student, std::string_view ending) const;
  std::filesystem::path record_file(std::string_view name) const;
  /// The scene that a student's work is marked by. Throws InputError.
  Document marking_scene(int student) const;

  /// class.csv, and the record of the seed and the rosters.
  std::vector<std::pair<std::filesystem::path, std::string>> class_files() const;

 private:
  void read_record();
  void add(Listing listing);
};

/// What a scene in an assignment asks for. Throws InputError and Diverged.
HomeworkTask assigned_task(const Document& scene, SetSolve solve);

}  // namespace sweeplab
