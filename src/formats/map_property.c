/* Custom properties. XML and JSON state each one's type. Lua, old JSON and the members of a class
 * in JSON have plain values. */
#include "map.h"

#include <math.h>
#include <string.h>

const hm_property *hm_properties_get(hm_properties properties, const char *name) {
    for (int32_t i = 0; name && i < properties.count; i++) {
        if (strcmp(properties.items[i]->name, name) == 0) {
            return properties.items[i];
        }
    }
    return NULL;
}

bool hm_property_is_set(const hm_property *property) {
    /* Before it had types, Tiled wrote every value as a string. */
    return property && (property->number != 0 || property->kind == HM_PROPERTY_CLASS ||
                        property->members.count > 0 ||
                        (*property->text && strcmp(property->text, "false") != 0));
}

bool hm_property_equals(const hm_property *property, const char *value) {
    double number = 0;
    switch (property ? property->kind : HM_PROPERTY_CLASS) {
    case HM_PROPERTY_CLASS:
        return false;
    case HM_PROPERTY_LIST:
        for (int32_t i = 0; i < property->members.count; i++) {
            if (hm_property_equals(property->members.items[i], value)) {
                return true;
            }
        }
        return false;
    case HM_PROPERTY_BOOL:
        return strcmp(value, property->number != 0 ? "true" : "false") == 0;
    case HM_PROPERTY_INT:
    case HM_PROPERTY_FLOAT:
    case HM_PROPERTY_OBJECT:
        return hm_scan_number(&value, &number) && !*value && number == property->number;
    default:
        return strcmp(value, property->text) == 0;
    }
}

/* An HM_PROPERTY value; 0 for an unknown name. */
static int32_t kind_named(const char *type) {
    static const char *const names[] = {"string", "int",    "float", "bool", "color",
                                        "file",   "object", "class", "list"};
    for (int32_t kind = HM_PROPERTY_STRING; kind <= HM_PROPERTY_LIST; kind++) {
        if (strcmp(type, names[kind - HM_PROPERTY_STRING]) == 0) {
            return kind;
        }
    }
    return 0;
}

/* Lua writes a reference to an object as {id = 7}. */
static bool is_reference(const hm_map_reader *reader, const hm_node *value) {
    const hm_node *id = value->first;
    return reader->is_lua && id && !id->next && id->type == HM_NODE_NUMBER &&
           strcmp(id->name, "id") == 0;
}

static int32_t kind_of_value(const hm_map_reader *reader, const hm_node *value) {
    switch (value->type) {
    case HM_NODE_BOOL:
        return HM_PROPERTY_BOOL;
    case HM_NODE_NUMBER:
        return value->number == floor(value->number) ? HM_PROPERTY_INT : HM_PROPERTY_FLOAT;
    case HM_NODE_OBJECT:
        return is_reference(reader, value) ? HM_PROPERTY_OBJECT : HM_PROPERTY_CLASS;
    case HM_NODE_ARRAY:
        return HM_PROPERTY_LIST;
    default:
        return HM_PROPERTY_STRING;
    }
}

static void read_scalar(hm_loader *loader, const hm_node *value, hm_property *property) {
    if (property->kind == HM_PROPERTY_BOOL) {
        double number = 0;
        bool is_flag = hm_node_as_number_or_flag(value, &number);
        property->number = is_flag && number != 0;
        if (!is_flag) {
            warn(loader, value->place, "the property \"%s\" is no bool, and is taken as false",
                 property->name);
        }
    } else if (property->kind == HM_PROPERTY_INT || property->kind == HM_PROPERTY_FLOAT ||
               property->kind == HM_PROPERTY_OBJECT || value->type == HM_NODE_NUMBER) {
        value = value->type == HM_NODE_OBJECT && value->first ? value->first : value;
        if ((!hm_node_as_number(value, &property->number) && *value->text) ||
            !isfinite(property->number)) {
            property->number = 0;
            warn(loader, value->place, "the property \"%s\" is no number, and is taken as 0",
                 property->name);
        }
    } else {
        property->text = hm_keep_text(loader, value->text);
    }
}

static void list_property(hm_map_reader *reader, hm_place place, hm_list *list,
                          const hm_property *property) {
    hm_check_document_size(reader->loader, place, 0, ++reader->item_count);
    const hm_property **listed = hm_keep_item(reader->loader, list, sizeof *listed);
    if (listed) {
        *listed = property;
    }
}

static hm_property *add_property(hm_map_reader *reader, hm_place place, hm_list *list,
                                 const char *name, int32_t kind) {
    hm_property *property = hm_keep_array(reader->loader, 1, sizeof *property);
    if (property) {
        *property = (hm_property){
            .name = hm_keep_text(reader->loader, name), .text = "", .kind = kind, .type_name = ""};
        list_property(reader, place, list, property);
    }
    return property;
}

hm_properties hm_read_plain_properties(hm_map_reader *reader, const hm_node *values,
                                       const hm_node *types) {
    hm_list all = {0};
    for (const hm_node *value = values ? values->first : NULL; value; value = value->next) {
        int32_t kind = kind_named(hm_node_optional_text(reader->loader, types, value->name));
        kind = kind ? kind : kind_of_value(reader, value);
        const char *name = values->type == HM_NODE_ARRAY ? "" : value->name;
        hm_property *property = add_property(reader, value->place, &all, name, kind);
        if (!property) {
            break;
        }
        if (kind == HM_PROPERTY_CLASS || kind == HM_PROPERTY_LIST) {
            property->members = hm_read_plain_properties(reader, value, NULL);
        } else {
            read_scalar(reader->loader, value, property);
        }
    }
    return (hm_properties){all.items, all.count};
}

static hm_properties read_typed(hm_map_reader *reader, const hm_node *node);

static void read_typed_value(hm_map_reader *reader, const hm_node *node, hm_property *property) {
    hm_loader *loader = reader->loader;
    const hm_node *value = hm_node_get(node, "value");
    bool is_xml = node->type == HM_NODE_ELEMENT;
    if (property->kind == HM_PROPERTY_CLASS) {
        property->members = is_xml ? hm_read_properties(reader, node)
                                   : hm_read_plain_properties(reader, value, NULL);
    } else if (property->kind == HM_PROPERTY_LIST) {
        const hm_node *item = hm_node_first(loader, node, "value", "item");
        property->members = !item || is_xml || hm_node_get(item, "value")
                                ? read_typed(reader, item)
                                : hm_read_plain_properties(reader, value, NULL);
    } else if (value || *node->text) {
        /* XML has a text of several lines as content. */
        read_scalar(loader, value ? value : node, property);
    }
}

/* From a first <property> or <item>, or its like in JSON. */
static hm_properties read_typed(hm_map_reader *reader, const hm_node *node) {
    hm_loader *loader = reader->loader;
    hm_list all = {0};
    for (; node; node = hm_node_next(node)) {
        const hm_node *value = hm_node_get(node, "value");
        int32_t kind = kind_named(hm_node_text(loader, node, "type"));
        kind = kind ? kind : kind_of_value(reader, value ? value : node);
        hm_property *property =
            add_property(reader, node->place, &all, hm_node_text(loader, node, "name"), kind);
        if (!property) {
            break;
        }
        property->type_name =
            hm_keep_text(loader, hm_node_optional_text(loader, node, "propertytype"));
        read_typed_value(reader, node, property);
    }
    return (hm_properties){all.items, all.count};
}

hm_properties hm_read_properties(hm_map_reader *reader, const hm_node *holder) {
    const hm_node *list = hm_node_get(holder, "properties");
    if (list && list->type == HM_NODE_OBJECT) {
        return hm_read_plain_properties(reader, list, hm_node_get(holder, "propertytypes"));
    }
    return read_typed(reader,
                      hm_node_first(reader->loader, holder->type == HM_NODE_ELEMENT ? list : holder,
                                    "properties", "property"));
}

hm_properties hm_inherit_properties(hm_map_reader *reader, hm_place place, hm_properties own,
                                    hm_properties inherited) {
    if (own.count == 0 || inherited.count == 0) {
        return own.count ? own : inherited;
    }
    hm_list all = {0};
    for (int32_t i = 0; i < own.count; i++) {
        list_property(reader, place, &all, own.items[i]);
    }
    for (int32_t i = 0; i < inherited.count && load_ok(reader->loader); i++) {
        if (!hm_properties_get(own, inherited.items[i]->name)) {
            list_property(reader, place, &all, inherited.items[i]);
        }
    }
    return (hm_properties){all.items, all.count};
}

const char *hm_read_class(hm_loader *loader, const hm_node *node) {
    const char *type = hm_node_optional_text(loader, node, "type");
    return hm_keep_text(loader, *type ? type : hm_node_optional_text(loader, node, "class"));
}
