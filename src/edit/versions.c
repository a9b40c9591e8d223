#include "edit/versions.h"

#include "base/alloc.h"
#include "base/archive.h"
#include "edit/pages.h"

#include <string.h>

#define BRANCH_BITS 4
#define BRANCH_SIZE (1 << BRANCH_BITS)
/* Allocated beyond the need, so that a game's edits from frame to frame allocate nothing: this many
 * nodes, or for a small shape this many whole copies. */
#define SPARE_PAGE_NODES 256
#define SPARE_SHAPE_COPIES 8

struct hm_page_node {
    uint32_t references;
    uint64_t hash; /* the sum of its pages' hashes */
    union {
        hm_page_node *children[BRANCH_SIZE]; /* NULL past the last page */
        uint64_t words[HM_PAGE_WORDS];       /* at level 0 */
        hm_page_node *next_free;
    } as;
};

typedef struct page_node_block {
    struct page_node_block *next;
    hm_page_node nodes[];
} page_node_block;

/* It lasts as long as any version does. The shape's bitmap points to it, by its first member. */
typedef struct {
    hm_dirty_pages dirty; /* where the shape may differ from `latest` */
    hm_page_node *latest; /* the version last saved or restored */
    int32_t top_level;
    uint32_t page_count;
    size_t version_count;
    page_node_block *blocks;
    hm_page_node *first_free;
    size_t free_count;
} shape_history;

static shape_history *history_of(const hm_shape *shape) {
    return (shape_history *)edited_bitmap(shape)->dirty;
}

static void free_page_node(shape_history *history, hm_page_node *node) {
    node->as.next_free = history->first_free;
    history->first_free = node;
    history->free_count++;
}

static size_t nodes_in_tree(const shape_history *history) {
    size_t total = history->page_count;
    for (int32_t level = 1; level <= history->top_level; level++) {
        total += (history->page_count >> BRANCH_BITS * level) + 1;
    }
    return total;
}

static bool reserve_page_nodes(shape_history *history, size_t count, hm_error *error) {
    if (count <= history->free_count) {
        return true;
    }
    size_t spare = SPARE_SHAPE_COPIES * nodes_in_tree(history);
    count += (spare < SPARE_PAGE_NODES ? spare : SPARE_PAGE_NODES) - history->free_count;
    page_node_block *block = hm_alloc(sizeof *block + count * sizeof *block->nodes, error);
    if (!block) {
        return false;
    }
    block->next = history->blocks;
    history->blocks = block;
    while (count > 0) {
        free_page_node(history, &block->nodes[--count]);
    }
    return true;
}

static hm_page_node *take_page_node(shape_history *history) {
    hm_page_node *node = history->first_free;
    history->first_free = node->as.next_free;
    history->free_count--;
    node->references = 1;
    return node;
}

static void release_page_node(shape_history *history, hm_page_node *node, int32_t level) {
    if (!node || --node->references > 0) {
        return;
    }
    for (int i = 0; level > 0 && i < BRANCH_SIZE; i++) {
        release_page_node(history, node->as.children[i], level - 1);
    }
    free_page_node(history, node);
}

static uint64_t hash_of_page(uint32_t page, const uint64_t words[HM_PAGE_WORDS]) {
    /* Four chains of multiplications run side by side. */
    uint64_t lanes[4] = {1, 2, 3, 4};
    for (int i = 0; i < HM_PAGE_WORDS; i++) {
        lanes[i % 4] = hash_step(lanes[i % 4], words[i]);
    }
    uint64_t hash = page;
    for (int i = 0; i < 4; i++) {
        hash = hash_step(hash, lanes[i]);
    }
    return hash_step(hash, page);
}

static uint32_t pages_under_child(int32_t level) {
    return 1U << BRANCH_BITS * (level - 1);
}

static uint32_t child_toward(uint32_t page, int32_t level) {
    return page / pages_under_child(level) % BRANCH_SIZE;
}

static const hm_page_node *find_page(const hm_page_node *node, int32_t level, uint32_t page) {
    for (; level > 0; level--) {
        node = node->as.children[child_toward(page, level)];
    }
    return node;
}

static hm_page_node *copy_all_pages(shape_history *history, const hm_shape *shape, int32_t level,
                                    uint32_t first_page) {
    hm_page_node *node = take_page_node(history);
    if (level == 0) {
        hm_read_page(shape, first_page, node->as.words);
        node->hash = hash_of_page(first_page, node->as.words);
        return node;
    }
    node->hash = 0;
    for (uint32_t i = 0; i < BRANCH_SIZE; i++) {
        uint32_t page = first_page + i * pages_under_child(level);
        node->as.children[i] = NULL;
        if (page < history->page_count) {
            node->as.children[i] = copy_all_pages(history, shape, level - 1, page);
            node->hash += node->as.children[i]->hash;
        }
    }
    return node;
}

static void free_history(const hm_shape *shape) {
    shape_history *history = history_of(shape);
    while (history->blocks) {
        page_node_block *next = history->blocks->next;
        hm_free(history->blocks);
        history->blocks = next;
    }
    hm_free(history->dirty.list);
    hm_free(history->dirty.is_listed);
    hm_free(history);
    edited_bitmap(shape)->dirty = NULL;
}

static bool start_history(const hm_shape *shape, hm_error *error) {
    shape_history *history = hm_alloc_zeroed(1, sizeof *history, error);
    if (!history) {
        return false;
    }
    edited_bitmap(shape)->dirty = &history->dirty;
    history->dirty = hm_page_layout(shape);
    history->page_count = hm_page_count(shape);
    history->top_level = 1;
    while (history->page_count > pages_under_child(history->top_level + 1)) {
        history->top_level++;
    }
    history->dirty.list = hm_alloc_array(history->page_count, sizeof(uint32_t), error);
    history->dirty.is_listed =
        history->dirty.list ? hm_alloc_zeroed(history->page_count, sizeof(bool), error) : NULL;
    if (!history->dirty.is_listed || !reserve_page_nodes(history, nodes_in_tree(history), error)) {
        free_history(shape);
        return false;
    }
    history->latest = copy_all_pages(history, shape, history->top_level, 0);
    return true;
}

/* Copies a node that another version shares, so that it can be written. A page is left unfilled. */
static hm_page_node *unshare_page_node(shape_history *history, hm_page_node **link, int32_t level) {
    hm_page_node *shared = *link;
    if (shared->references > 1) {
        shared->references--;
        *link = take_page_node(history);
        (*link)->hash = shared->hash;
        for (int i = 0; level > 0 && i < BRANCH_SIZE; i++) {
            hm_page_node *child = (*link)->as.children[i] = shared->as.children[i];
            if (child) {
                child->references++;
            }
        }
    }
    return *link;
}

static void save_page(shape_history *history, const hm_shape *shape, uint32_t page) {
    uint64_t words[HM_PAGE_WORDS];
    const hm_page_node *saved = find_page(history->latest, history->top_level, page);
    hm_read_page(shape, page, words);
    if (memcmp(words, saved->as.words, sizeof words) == 0) {
        return;
    }
    uint64_t change = hash_of_page(page, words) - saved->hash;
    hm_page_node **link = &history->latest;
    for (int32_t level = history->top_level; level > 0; level--) {
        hm_page_node *branch = unshare_page_node(history, link, level);
        branch->hash += change;
        link = &branch->as.children[child_toward(page, level)];
    }
    hm_page_node *leaf = unshare_page_node(history, link, 0);
    leaf->hash += change;
    memcpy(leaf->as.words, words, sizeof words);
}

static void forget_dirty_pages(hm_dirty_pages *dirty) {
    while (dirty->count > 0) {
        dirty->is_listed[dirty->list[--dirty->count]] = false;
    }
}

bool hm_save_version(hm_shape *shape, hm_saved_shape *version, hm_error *error) {
    if (!history_of(shape) && !start_history(shape, error)) {
        return false;
    }
    shape_history *history = history_of(shape);
    size_t on_paths = (size_t)history->dirty.count * (size_t)history->top_level;
    size_t branches = nodes_in_tree(history) - history->page_count;
    if (!reserve_page_nodes(
            history, history->dirty.count + (on_paths < branches ? on_paths : branches), error)) {
        return false;
    }
    for (uint32_t i = 0; i < history->dirty.count; i++) {
        save_page(history, shape, history->dirty.list[i]);
    }
    forget_dirty_pages(&history->dirty);
    history->latest->references++;
    history->version_count++;
    *version = (hm_saved_shape){hm_shape_retain(shape), history->latest};
    return true;
}

void hm_release_version(hm_saved_shape *version) {
    shape_history *history = history_of(version->shape);
    release_page_node(history, version->root, history->top_level);
    if (--history->version_count == 0) {
        free_history(version->shape);
    }
    hm_shape_release(version->shape);
}

/* Lists as dirty the pages that two trees do not share. */
static void mark_unshared_pages(hm_dirty_pages *dirty, const hm_page_node *a, const hm_page_node *b,
                                int32_t level, uint32_t first_page) {
    if (a == b) {
        return;
    }
    if (level == 0) {
        mark_page_dirty(dirty, first_page);
        return;
    }
    for (uint32_t i = 0; i < BRANCH_SIZE; i++) {
        mark_unshared_pages(dirty, a->as.children[i], b->as.children[i], level - 1,
                            first_page + i * pages_under_child(level));
    }
}

size_t hm_mark_pages_to_restore(const hm_saved_shape *version) {
    shape_history *history = history_of(version->shape);
    mark_unshared_pages(&history->dirty, history->latest, version->root, history->top_level, 0);
    return history->dirty.count;
}

size_t hm_restore_version(const hm_saved_shape *version, hm_shape_region *regions, size_t count) {
    shape_history *history = history_of(version->shape);
    for (uint32_t i = 0; i < history->dirty.count; i++) {
        uint32_t page = history->dirty.list[i];
        hm_region changed = hm_write_page(
            version->shape, page, find_page(version->root, history->top_level, page)->as.words);
        if (changed.width > 0) {
            regions[count++] = (hm_shape_region){version->shape, changed};
        }
    }
    forget_dirty_pages(&history->dirty);
    version->root->references++;
    release_page_node(history, history->latest, history->top_level);
    history->latest = version->root;
    return count;
}

uint64_t hm_contents_hash(const hm_shape *shape) {
    const shape_history *history = history_of(shape);
    uint32_t count = history ? history->dirty.count : hm_page_count(shape);
    uint64_t hash = history ? history->latest->hash : 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t page = history ? history->dirty.list[i] : i;
        uint64_t words[HM_PAGE_WORDS];
        hm_read_page(shape, page, words);
        hash += hash_of_page(page, words);
        hash -= history ? find_page(history->latest, history->top_level, page)->hash : 0;
    }
    return hash;
}
