#include "scene/schema.hpp"

#include <nlohmann/json.hpp>

namespace sweeplab {
namespace {

using Schema = nlohmann::ordered_json;

Schema schema_of(const Rule& rule);

Schema plain(double number) { return Schema::parse(json_number(number)); }

Schema section_schema(const Rule& rule) {
  Schema schema{{"type", "object"}, {"additionalProperties", false}};
  for (const Field& field : rule.fields) {
    Schema property{
        {"description", field.unit.empty() ? field.help : field.help + " [" + field.unit + "]"}};
    property.update(schema_of(field.rule));
    if (!field.fallback.is(Value::Kind::null))
      property["default"] = Schema::parse(to_json(field.fallback));
    schema["properties"][field.name] = property;
    if (field.required) schema["required"].push_back(field.name);
  }
  return schema;
}

/// The keys that are the same in the plane and in space are given once.
Schema by_dimensions(Schema planar, Schema spatial) {
  Schema shared;
  for (const auto& [key, schema] : planar["properties"].items())
    if (spatial["properties"].contains(key) && spatial["properties"][key] == schema) {
      shared[key] = schema;
      schema = spatial["properties"][key] = true;
    }
  return {{"type", "object"},
          {"properties", shared},
          {"if", {{"properties", {{"dimensions", {{"const", 3}}}}}, {"required", {"dimensions"}}}},
          {"then", spatial},
          {"else", planar}};
}

Schema schema_of(const Rule& rule) {
  const auto ranged = [&](const Schema& type) {
    return Schema{{"type", type}, {"minimum", plain(rule.min)}, {"maximum", plain(rule.max)}};
  };
  Schema options = Schema::array();
  for (const Rule& part : rule.parts) options.push_back(schema_of(part));
  switch (rule.kind) {
    case Rule::Kind::number:
      return ranged("number");
    case Rule::Kind::count:
      if (rule.multiple_of == 1) return ranged("integer");
      options = ranged("integer");
      options["multipleOf"] = rule.multiple_of;
      return options;
    case Rule::Kind::fraction:
      return ranged(Schema::array({"number", "string"}));
    case Rule::Kind::flag:
      return {{"type", "boolean"}};
    case Rule::Kind::choice:
      return {{"enum", rule.choices}};
    case Rule::Kind::text_or_number:
      return {{"type", {"string", "number"}}};
    case Rule::Kind::text:
    case Rule::Kind::colour:
      return {{"type", "string"}};
    case Rule::Kind::list:
      return {{"type", "array"},
              {"minItems", plain(rule.min)},
              {"maxItems", plain(rule.max)},
              {"items", options[0]}};
    case Rule::Kind::either:
    case Rule::Kind::typed:
      return {{"anyOf", options}};
    case Rule::Kind::dimensional:
      return by_dimensions(options[0], options[1]);
    case Rule::Kind::section:
      return section_schema(rule);
    case Rule::Kind::changes:
      break;
  }
  return {{"type", "object"}};
}

}  // namespace

std::string json_schema(const Rule& scene) {
  Schema schema{{"$schema", "http://json-schema.org/draft-07/schema#"},
                {"title", "SweepLab scene"}};
  schema.update(schema_of(scene));
  for (const char* content : {"matrix", "column", "objects"})
    schema["oneOf"].push_back({{"required", Schema::array({content})}});
  return schema.dump(1) + "\n";
}

}  // namespace sweeplab
