---@meta hitmask
-- Types for the Lua language server: add this folder to `workspace.library`. docs/lua.md is the manual.

---@alias hitmask.Id integer A body.
---@alias hitmask.Point {x: number, y: number}|[number, number]
---@alias hitmask.Points number[]|hitmask.Point[] Flat, as {x1, y1, x2, y2, ...}, or a list of points.
---@alias hitmask.Pose hitmask.Placement|hitmask.Matrix|number[]|love.Transform
---@alias hitmask.Poses hitmask.Pose[]|number[] A list of poses, or a flat one with 2 or 6 numbers for each.
---@alias hitmask.Rectangle hitmask.Box|[number, number, number, number]
---@alias hitmask.Disc {x: number, y: number, radius: number}|[number, number, number]
---@alias hitmask.Image love.ImageData|hitmask.Pixels|string
---@alias hitmask.Kind "point"|"segment"|"circle"|"ellipse"|"capsule"|"rect"|"polygon"|"mask"|"group"|"tiles"

---@class hitmask.Vec
---@field x number
---@field y number

---@class hitmask.Box
---@field x number
---@field y number
---@field width number
---@field height number

---The arguments of love.graphics.draw, by name.
---@class hitmask.Placement
---@field x? number
---@field y? number
---@field angle? number
---@field sx? number
---@field sy? number
---@field ox? number
---@field oy? number
---@field kx? number
---@field ky? number

---x' = a*x + c*y + pose.x, and y' = b*x + d*y + pose.y.
---@class hitmask.Matrix
---@field a number
---@field b number
---@field c number
---@field d number
---@field x number
---@field y number

---@class hitmask.Motion
---@field move? hitmask.Point
---@field pivot? hitmask.Point
---@field turn? number

---@class hitmask.Pixels
---@field data string
---@field width integer
---@field height integer
---@field stride_bytes? integer
---@field format? "rgba"|"bgra"|"argb"|"abgr"|"rgb"|"bgr"|"alpha"|"bits_msb"|"bits_lsb"

---@class hitmask.MaskOptions
---@field threshold? integer alpha above this, of 255, is solid.
---@field key? integer this colour, as 0xRRGGBB, is clear.
---@field region? hitmask.Rectangle
---@field stored? "upright"|"clockwise"|"half_turn"|"counterclockwise"
---@field offset_x? integer
---@field offset_y? integer
---@field width? integer
---@field height? integer

---@class hitmask.Sheet
---@field columns? integer
---@field rows? integer
---@field cell_width? integer
---@field cell_height? integer
---@field margin? integer
---@field spacing? integer

---@class hitmask.Tile
---@field shape? hitmask.Shape
---@field one_way? boolean
---@field width? number
---@field height? number
---@field offset? hitmask.Point

---@class hitmask.TilesOptions
---@field tiles? table<integer, hitmask.Shape|hitmask.Tile>
---@field columns? integer for a flat list of cells
---@field origin? hitmask.Point
---@field unlisted_empty? boolean
---@field editable? boolean

---@class hitmask.Polygon
---@field corners number[]
---@field holes number[][]

---@class hitmask.Relations
---@field intersects boolean
---@field overlaps boolean
---@field contains boolean
---@field within boolean
---@field encloses boolean
---@field enclosed boolean

---The group's entry or grid's cell that was met, from 1.
---@class hitmask.Members
---@field member_a? integer
---@field member_b? integer

---@class hitmask.Distance: hitmask.Members
---@field distance number
---@field on_a hitmask.Vec
---@field on_b hitmask.Vec

---@class hitmask.Push: hitmask.Members
---@field push hitmask.Vec
---@field normal hitmask.Vec
---@field depth number
---@field contacts hitmask.Vec[]

---@class hitmask.Hit: hitmask.Members
---@field time number from 0 to 1
---@field point hitmask.Vec
---@field normal hitmask.Vec
---@field starts_overlapping boolean

---@class hitmask.BodyHit: hitmask.Hit
---@field id hitmask.Id
---@field user any

---@class hitmask.BodyDistance: hitmask.Distance
---@field id hitmask.Id
---@field user any

---@class hitmask.SightOptions
---@field direction? number
---@field spread? number
---@field tolerance? number

---@class hitmask.Sources
---@field documents? table<string, table>|fun(path: string): table?
---@field images? table<string, hitmask.Image>|fun(path: string): hitmask.Image?
---@field path? string where a map that is given as a table lies

---@class hitmask.WorldOptions
---@field threads? integer
---@field max_pairs? integer
---@field count_touching? boolean

---@class hitmask.Flags
---@field still? boolean
---@field fast? boolean
---@field report_inside? boolean
---@field report_members? boolean
---@field one_way? boolean
---@field disabled? boolean

---@class hitmask.BodyOptions: hitmask.Flags
---@field user? any
---@field layers? integer
---@field ignores? integer

---@class hitmask.Body: hitmask.Flags
---@field id hitmask.Id
---@field shape hitmask.Shape
---@field pose hitmask.Matrix
---@field user any
---@field layers integer
---@field ignores integer

---@class hitmask.Pair
---@field a hitmask.Id
---@field b hitmask.Id
---@field user_a any
---@field user_b any

---@class hitmask.Event: hitmask.Pair
---@field time number
---@field swept boolean
---@field point? hitmask.Vec

---@class hitmask.MemberEvent: hitmask.Event, hitmask.Members
---@field normal? hitmask.Vec

---@class hitmask.Contact: hitmask.Members
---@field normal hitmask.Vec
---@field point hitmask.Vec
---@field depth number
---@field swept boolean

---@class hitmask.Filter
---@field layers? integer
---@field skip? hitmask.Id|hitmask.Id[]
---@field accept? fun(id: hitmask.Id, member: integer?, user: any): any
---@field one_way? "solid"|"absent"|"from_above"
---@field up? hitmask.Point

---@class hitmask.BatchFilter: hitmask.Filter
---@field skips? hitmask.Id[] a body to leave out for each entry; 0 for none

---@class hitmask.SlideOptions
---@field layers? integer
---@field up? hitmask.Point
---@field step_height? number
---@field max_slope? number
---@field snap_distance? number
---@field nudge_distance? number
---@field drop_through? boolean
---@field top_down? boolean
---@field ladders? boolean

---@class hitmask.TrySlideOptions: hitmask.SlideOptions
---@field shape? hitmask.Shape
---@field pose? hitmask.Pose

---@class hitmask.Arrival
---@field x number
---@field y number
---@field pose hitmask.Matrix
---@field moved hitmask.Vec

---@class hitmask.Slide: hitmask.Arrival
---@field on_floor boolean
---@field on_wall boolean
---@field on_ceiling boolean
---@field stuck boolean
---@field floor? hitmask.Id
---@field floor_normal? hitmask.Vec
---@field contacts hitmask.BodyHit[]

---@class hitmask.PushOut: hitmask.Arrival
---@field crushed boolean
---@field bodies hitmask.Id[]

---@class hitmask.Cell
---@field column integer
---@field row integer
---@field tile integer
---@field flips integer

---@class hitmask.MapObject
---@field name string
---@field class_name string
---@field kind string
---@field index integer
---@field id integer
---@field tile integer
---@field visible boolean
---@field position hitmask.Vec
---@field width number
---@field height number
---@field angle number
---@field points hitmask.Vec[]
---@field properties table<string, any>
---@field layer hitmask.Layer
local MapObject = {}

---@class hitmask.Layer
---@field name string
---@field path string
---@field class_name string
---@field kind "tiles"|"objects"|"image"|"group"
---@field index integer
---@field parent? hitmask.Layer
---@field tile_count integer
---@field visible boolean
---@field offset hitmask.Vec
---@field cells hitmask.Box
---@field objects hitmask.MapObject[]
---@field properties table<string, any>
local Layer = {}

---@class hitmask.LayerOptions
---@field solid? "tiles"|"pixels"|"shapes"|"shapes_or_tiles"
---@field classes? string|string[]
---@field property? string
---@field one_way_property? string
---@field value? string|number|boolean
---@field threshold? integer
---@field key? integer
---@field invert? boolean
---@field editable? boolean

---@class hitmask.Snapshot

---@class hitmask
---@field VERSION string
---@field TOUCH number
---@field MAX_COORDINATE number
---@field MAX_MOVE number
---@field MAX_TURN number
---@field MAX_SIDE integer
---@field MAX_CELLS integer
---@field MAX_NESTING integer
---@field TILE_FLIP_X integer
---@field TILE_FLIP_Y integer
---@field TILE_FLIP_DIAGONAL integer
---@field TILE_ID_BITS integer
local hm = {}

---The pose that love.graphics.draw gives these arguments.
---@param x? number
---@param y? number
---@param angle? number
---@param sx? number
---@param sy? number
---@param ox? number
---@param oy? number
---@param kx? number
---@param ky? number
---@return hitmask.Matrix
---@overload fun(drawable: love.Drawable, ...): hitmask.Matrix
---@overload fun(pose: hitmask.Pose): hitmask.Matrix
function hm.pose(x, y, angle, sx, sy, ox, oy, kx, ky) end

---A pose as a Transform, to draw with.
---@param pose? hitmask.Pose
---@return love.Transform
function hm.transform(pose) end

---Applies inner, and then outer.
---@param outer? hitmask.Pose
---@param inner? hitmask.Pose
---@return hitmask.Matrix
function hm.pose_compose(outer, inner) end

---Nil for a pose with no area.
---@param pose? hitmask.Pose
---@return hitmask.Matrix?
function hm.pose_invert(pose) end

---Where a point lands.
---@param pose? hitmask.Pose
---@param point hitmask.Point
---@return hitmask.Vec
---@overload fun(pose?: hitmask.Pose, point_x: number, point_y: number): hitmask.Vec
function hm.pose_apply(pose, point) end

---Where a motion has taken a pose.
---@param start? hitmask.Pose
---@param motion? hitmask.Motion
---@param time number
---@return hitmask.Matrix
function hm.pose_during(start, motion, time) end

---The motion from one pose to another, the short way round.
---@param from? hitmask.Pose
---@param to? hitmask.Pose
---@param pivot? hitmask.Point
---@return hitmask.Motion
function hm.motion_between(from, to, pivot) end

---Radians, with the same bits on every platform.
---@param degrees number
---@return number
function hm.radians(degrees) end

---A point.
---@param x number
---@param y number
---@return hitmask.Shape
function hm.point(x, y) end

---A line segment.
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@return hitmask.Shape
function hm.segment(x1, y1, x2, y2) end

---A circle about (x, y).
---@param x number
---@param y number
---@param radius number
---@return hitmask.Shape
function hm.circle(x, y, radius) end

---An ellipse about (x, y).
---@param x number
---@param y number
---@param radius_x number
---@param radius_y number
---@return hitmask.Shape
function hm.ellipse(x, y, radius_x, radius_y) end

---All within the radius of a segment.
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param radius number
---@return hitmask.Shape
function hm.capsule(x1, y1, x2, y2, radius) end

---A rectangle with its top left at (x, y).
---@param x number
---@param y number
---@param width number
---@param height number
---@return hitmask.Shape
function hm.rect(x, y, width, height) end

---A polygon, convex or not, in either winding.
---@param corners hitmask.Points
---@param holes? hitmask.Points[]
---@return hitmask.Shape
function hm.polygon(corners, holes) end

---The union of placed shapes.
---@param members hitmask.Shape[]
---@param poses? hitmask.Poses
---@return hitmask.Shape
function hm.group(members, poses) end

---A tile grid, from rows of tile ids. 0 is empty.
---@param cells integer[][]|integer[]
---@param cell_width number
---@param cell_height? number
---@param options? hitmask.TilesOptions
---@return hitmask.Shape
function hm.tiles(cells, cell_width, cell_height, options) end

---A mask for each frame of a grid, row by row.
---@param image hitmask.Image
---@param sheet hitmask.Sheet
---@param options? hitmask.MaskOptions
---@return hitmask.Shape[]
function hm.masks_from_sheet(image, sheet, options) end

---How many frames an image of this size has.
---@param sheet hitmask.Sheet
---@param width integer
---@param height integer
---@return integer
function hm.sheet_frame_count(sheet, width, height) end

---Where a frame lies, for a Quad.
---@param sheet hitmask.Sheet
---@param width integer
---@param height integer
---@param frame integer
---@return hitmask.Box
function hm.sheet_frame_region(sheet, width, height, frame) end

---A mask drawn as text, with # for solid and . for clear.
---@param rows string[]
---@return hitmask.Shape
function hm.mask_from_rows(rows) end

---A clear, editable mask.
---@param width integer
---@param height integer
---@return hitmask.Shape
function hm.mask_new(width, height) end

---The solid pixels of the mask a whose centres b covers.
---@param a hitmask.Shape
---@param at_a? hitmask.Pose
---@param b hitmask.Shape
---@param at_b? hitmask.Pose
---@return hitmask.Shape
function hm.mask_shared(a, at_a, b, at_b) end

---A mask of an image's solid pixels.
---@param image hitmask.Image
---@param quad? love.Quad
---@param options? hitmask.MaskOptions
---@return hitmask.Shape
---@overload fun(image: hitmask.Image, options: hitmask.MaskOptions): hitmask.Shape
function hm.mask_from_image(image, quad, options) end

---a and b share a point. Touching counts.
---@param a hitmask.Shape
---@param at_a? hitmask.Pose
---@param b hitmask.Shape
---@param at_b? hitmask.Pose
---@return boolean
function hm.intersects(a, at_a, b, at_b) end

---a and b share area. Touching does not count.
---@param a hitmask.Shape
---@param at_a? hitmask.Pose
---@param b hitmask.Shape
---@param at_b? hitmask.Pose
---@return boolean
function hm.overlaps(a, at_a, b, at_b) end

---No point of b is outside a.
---@param a hitmask.Shape
---@param at_a? hitmask.Pose
---@param b hitmask.Shape
---@param at_b? hitmask.Pose
---@return boolean
function hm.contains(a, at_a, b, at_b) end

---b contains a.
---@param a hitmask.Shape
---@param at_a? hitmask.Pose
---@param b hitmask.Shape
---@param at_b? hitmask.Pose
---@return boolean
function hm.within(a, at_a, b, at_b) end

---a contains b, and b stays clear of a's edge.
---@param a hitmask.Shape
---@param at_a? hitmask.Pose
---@param b hitmask.Shape
---@param at_b? hitmask.Pose
---@return boolean
function hm.encloses(a, at_a, b, at_b) end

---hm.intersects for plain circles.
---@param a hitmask.Disc
---@param b hitmask.Disc
---@return boolean
function hm.disc_intersects(a, b) end

---hm.overlaps for plain circles.
---@param a hitmask.Disc
---@param b hitmask.Disc
---@return boolean
function hm.disc_overlaps(a, b) end

---hm.contains for plain circles.
---@param a hitmask.Disc
---@param b hitmask.Disc
---@return boolean
function hm.disc_contains(a, b) end

---hm.encloses for plain circles.
---@param a hitmask.Disc
---@param b hitmask.Disc
---@return boolean
function hm.disc_encloses(a, b) end

---hm.intersects for plain upright rectangles.
---@param a hitmask.Rectangle
---@param b hitmask.Rectangle
---@return boolean
function hm.box_intersects(a, b) end

---hm.overlaps for plain upright rectangles.
---@param a hitmask.Rectangle
---@param b hitmask.Rectangle
---@return boolean
function hm.box_overlaps(a, b) end

---hm.contains for plain upright rectangles.
---@param a hitmask.Rectangle
---@param b hitmask.Rectangle
---@return boolean
function hm.box_contains(a, b) end

---hm.encloses for plain upright rectangles.
---@param a hitmask.Rectangle
---@param b hitmask.Rectangle
---@return boolean
function hm.box_encloses(a, b) end

---Every relation at once.
---@param a hitmask.Shape
---@param at_a? hitmask.Pose
---@param b hitmask.Shape
---@param at_b? hitmask.Pose
---@return hitmask.Relations
function hm.relate(a, at_a, b, at_b) end

---hm.overlaps for many pairs. With just one shape on each side, a flat list of poses is x and y.
---@param a hitmask.Shape|hitmask.Shape[]
---@param at_a? hitmask.Poses
---@param b hitmask.Shape|hitmask.Shape[]
---@param at_b? hitmask.Poses
---@return boolean[] results
---@return integer overlap_count
function hm.overlaps_batch(a, at_a, b, at_b) end

---The members of the group or grid a that overlap b.
---@param a hitmask.Shape
---@param at_a? hitmask.Pose
---@param b hitmask.Shape
---@param at_b? hitmask.Pose
---@return integer[]
function hm.overlapping_members(a, at_a, b, at_b) end

---The shared area, and the box round it.
---@param a hitmask.Shape
---@param at_a? hitmask.Pose
---@param b hitmask.Shape
---@param at_b? hitmask.Pose
---@return {area: number, bounds: hitmask.Box}?
function hm.shared(a, at_a, b, at_b) end

---One point that a and b share.
---@param a hitmask.Shape
---@param at_a? hitmask.Pose
---@param b hitmask.Shape
---@param at_b? hitmask.Pose
---@return hitmask.Vec?
function hm.shared_point(a, at_a, b, at_b) end

---The gap and the nearest points. Nil beyond the limit.
---@param a hitmask.Shape
---@param at_a? hitmask.Pose
---@param b hitmask.Shape
---@param at_b? hitmask.Pose
---@param limit? number
---@return hitmask.Distance?
function hm.distance(a, at_a, b, at_b, limit) end

---The move of a that ends its overlap with b.
---@param a hitmask.Shape
---@param at_a? hitmask.Pose
---@param b hitmask.Shape
---@param at_b? hitmask.Pose
---@return hitmask.Push?
function hm.push(a, at_a, b, at_b) end

---The outward normal near a point, averaged over the radius.
---@param shape hitmask.Shape
---@param pose? hitmask.Pose
---@param point hitmask.Point
---@param radius number
---@return hitmask.Vec?
---@overload fun(shape: hitmask.Shape, pose?: hitmask.Pose, point_x: number, point_y: number, radius: number): hitmask.Vec?
function hm.smooth_normal(shape, pose, point, radius) end

---Where a ray first enters a shape.
---@param from hitmask.Point
---@param move hitmask.Point
---@param shape hitmask.Shape
---@param pose? hitmask.Pose
---@return hitmask.Hit?
---@overload fun(from_x: number, from_y: number, move_x: number, move_y: number, shape: hitmask.Shape, pose?: hitmask.Pose): hitmask.Hit?
function hm.ray(from, move, shape, pose) end

---When moving shapes begin to overlap.
---@param a hitmask.Shape
---@param at_a? hitmask.Pose
---@param move_a hitmask.Point
---@param b hitmask.Shape
---@param at_b? hitmask.Pose
---@param move_b? hitmask.Point
---@return hitmask.Hit?
---@overload fun(a: hitmask.Shape, at_a?: hitmask.Pose, move_a_x: number, move_a_y: number, b: hitmask.Shape, at_b?: hitmask.Pose, move_b?: hitmask.Point): hitmask.Hit?
function hm.sweep(a, at_a, move_a, b, at_b, move_b) end

---hm.sweep for shapes that turn too.
---@param a hitmask.Shape
---@param at_a? hitmask.Pose
---@param motion_a? hitmask.Motion
---@param b hitmask.Shape
---@param at_b? hitmask.Pose
---@param motion_b? hitmask.Motion
---@param tolerance? number
---@return hitmask.Hit?
function hm.sweep_turning(a, at_a, motion_a, b, at_b, motion_b, tolerance) end

---hm.ray for many rays.
---@param starts hitmask.Points
---@param moves hitmask.Points
---@param shape hitmask.Shape
---@param pose? hitmask.Pose
---@return (hitmask.Hit|false)[] hits
---@return integer hit_count
function hm.ray_batch(starts, moves, shape, pose) end

---hm.sweep for many shapes, against one that stays put.
---@param shapes hitmask.Shape|hitmask.Shape[]
---@param poses? hitmask.Poses
---@param moves hitmask.Points
---@param shape hitmask.Shape
---@param pose? hitmask.Pose
---@return (hitmask.Hit|false)[] hits
---@return integer hit_count
function hm.sweep_batch(shapes, poses, moves, shape, pose) end

---The visibility polygon, as a fan that starts with the eye.
---@param eye hitmask.Point
---@param radius number
---@param shape hitmask.Shape
---@param pose? hitmask.Pose
---@param options? hitmask.SightOptions
---@return number[]
---@overload fun(eye_x: number, eye_y: number, radius: number, shape: hitmask.Shape, pose?: hitmask.Pose, options?: hitmask.SightOptions): number[]
function hm.sight(eye, radius, shape, pose, options) end

---An empty world.
---@param options? hitmask.WorldOptions
---@return hitmask.World
function hm.world(options) end

---An empty snapshot, for World:save to fill.
---@return hitmask.Snapshot
function hm.snapshot() end

---Reads what Shape:to_bytes wrote.
---@param bytes string
---@return hitmask.Shape
function hm.shape_from_bytes(bytes) end

---Reads what World:to_bytes wrote.
---@param bytes string
---@param options? hitmask.WorldOptions
---@return hitmask.World
function hm.world_from_bytes(bytes, options) end

---A map, from the path or the table of Tiled's Lua export.
---@param source string|table
---@param options? hitmask.Sources
---@return hitmask.Map
function hm.load_map(source, options) end

---A shape as `hitmask query` writes it, and its pose.
---@param description table
---@param options? hitmask.Sources
---@return hitmask.Shape
---@return hitmask.Matrix
function hm.shape(description, options) end

---Answers as `hitmask query` does.
---@param query table
---@param options? hitmask.Sources
---@return table
function hm.query(query, options) end

---Whether a value is a shape.
---@param value any
---@return boolean
function hm.is_shape(value) end

---Whether a value is a world.
---@param value any
---@return boolean
function hm.is_world(value) end

---The instruction set in use.
---@return string
function hm.simd() end

---Forces an instruction set, or the best with "auto".
---@param name string
function hm.set_simd(name) end

---Draws the outlines of a world's bodies, or of one shape.
---@param world hitmask.World
---@param filter? hitmask.Filter
---@overload fun(shape: hitmask.Shape, pose?: hitmask.Pose)
function hm.draw(world, filter) end

---@class hitmask.Shape
local Shape = {}

---What it was made as.
---@return hitmask.Kind
function Shape:kind() end

---The smallest upright box round it. Nil if it is empty.
---@param pose? hitmask.Pose
---@return hitmask.Box?
function Shape:bounds(pose) end

---Its area.
---@param pose? hitmask.Pose
---@return number
function Shape:area(pose) end

---A group's entries, or a grid's cells.
---@return integer
function Shape:member_count() end

---A member and its pose. Nil for an empty cell.
---@param index integer
---@return hitmask.Shape?
---@return hitmask.Matrix?
function Shape:member(index) end

---The arguments that would make it again. A mask or group has none.
---@return any ...
function Shape:geometry() end

---A private copy of a mask or grid.
---@param options? {editable: boolean?}
---@return hitmask.Shape
function Shape:copy(options) end

---Whether it can change.
---@return boolean
function Shape:is_editable() end

---The shape in the portable byte format.
---@return string
function Shape:to_bytes() end

---Its outline, as x1, y1, x2, y2 for each edge.
---@param pose? hitmask.Pose
---@param view? hitmask.Rectangle
---@param tolerance? number
---@return number[]
function Shape:edges(pose, view, tolerance) end

---A polygon's convex parts.
---@param max_corners? integer
---@return hitmask.Polygon[]
function Shape:split(max_corners) end

---A mask's width.
---@return integer
function Shape:width() end

---A mask's height.
---@return integer
function Shape:height() end

---A mask's solid pixels.
---@return integer
function Shape:count() end

---A grid's columns.
---@return integer
function Shape:columns() end

---A grid's rows.
---@return integer
function Shape:rows() end

---A mask's pixel or a grid's cell, counted from 0.
---@param x integer
---@param y integer
---@return boolean|integer
function Shape:get(x, y) end

---Changes a mask's pixel or a grid's cell.
---@param x integer
---@param y integer
---@param value? boolean|integer
---@return hitmask.Box? changed
function Shape:set(x, y, value) end

---A byte for each of a mask's pixels: 255 or 0.
---@param region? hitmask.Rectangle
---@return string
function Shape:read(region) end

---Replaces a block of pixels with an image.
---@param x integer
---@param y integer
---@param image hitmask.Image
---@param threshold? integer
---@return hitmask.Box? changed
function Shape:write(x, y, image, threshold) end

---Makes every pixel solid, or with false, clear.
---@param solid? boolean
---@return hitmask.Box? changed
function Shape:fill(solid) end

---Swaps solid and clear.
---@return hitmask.Box? changed
function Shape:invert() end

---Thickens a mask.
---@param radius number
---@return hitmask.Box? changed
function Shape:grow(radius) end

---Thins a mask.
---@param radius number
---@return hitmask.Box? changed
function Shape:shrink(radius) end

---A group of a mask's connected pieces.
---@param options? {diagonal: boolean?, region: hitmask.Rectangle?}
---@return hitmask.Shape
function Shape:pieces(options) end

---The centre of a mask's solid area.
---@return hitmask.Vec?
function Shape:centroid() end

---The corners of a mask's convex hull.
---@return number[]?
function Shape:hull() end

---The outline of each piece of a mask.
---@param tolerance? number
---@param region? hitmask.Rectangle
---@return hitmask.Polygon[]
function Shape:outlines(tolerance, region) end

---Makes solid the pixels whose centres the brush covers.
---@param brush hitmask.Shape
---@param pose? hitmask.Pose
---@return hitmask.Box? changed
---@overload fun(self: hitmask.Shape, brush: hitmask.Shape, x: number, y: number, ...: number): hitmask.Box?
function Shape:paint(brush, pose) end

---Clears the pixels whose centres the brush covers.
---@param brush hitmask.Shape
---@param pose? hitmask.Pose
---@return hitmask.Box? changed
---@overload fun(self: hitmask.Shape, brush: hitmask.Shape, x: number, y: number, ...: number): hitmask.Box?
function Shape:erase(brush, pose) end

---@class hitmask.World
local World = {}

---Adds a body.
---@param shape hitmask.Shape
---@param pose? hitmask.Pose
---@param options? hitmask.BodyOptions
---@return hitmask.Id
function World:add(shape, pose, options) end

---Removes a body. Its contacts end at the next update.
---@param id hitmask.Id
function World:remove(id) end

---Places one body or many. Nothing blocks them: see World:slide.
---@param id hitmask.Id
---@param pose hitmask.Pose
---@overload fun(self: hitmask.World, id: hitmask.Id, x: number, y: number, ...: number)
---@overload fun(self: hitmask.World, ids: hitmask.Id[], poses: hitmask.Poses)
function World:move(id, pose) end

---A move that is not swept and carries no rider.
---@param id hitmask.Id
---@param pose hitmask.Pose
---@overload fun(self: hitmask.World, id: hitmask.Id, x: number, y: number, ...: number)
---@overload fun(self: hitmask.World, ids: hitmask.Id[], poses: hitmask.Poses)
function World:teleport(id, pose) end

---Swaps the shape, and keeps the contacts.
---@param id hitmask.Id
---@param shape hitmask.Shape
function World:set_shape(id, shape) end

---Sets the bits of its layers, and of those that it ignores.
---@param id hitmask.Id
---@param layers integer
---@param ignores? integer
function World:set_layers(id, layers, ignores) end

---Sets the flags that are given, and leaves the others.
---@param id hitmask.Id
---@param flags hitmask.Flags
function World:set_flags(id, flags) end

---Sets the value that results give with this body.
---@param id hitmask.Id
---@param user any
function World:set_user(id, user) end

---Keeps two bodies from pairing or blocking each other.
---@param a hitmask.Id
---@param b hitmask.Id
---@param on? boolean
function World:ignore_pair(a, b, on) end

---All of a body.
---@param id hitmask.Id
---@return hitmask.Body
function World:body(id) end

---A body's user value.
---@param id hitmask.Id
---@return any
function World:user(id) end

---Where a body's own (0, 0) lies.
---@param id hitmask.Id
---@return number x
---@return number y
function World:position(id) end

---Whether the body is in the world.
---@param id hitmask.Id
---@return boolean
function World:has(id) end

---Every body, lowest id first.
---@return hitmask.Id[]
function World:bodies() end

---How many bodies there are.
---@return integer
function World:body_count() end

---Once a frame: finds the pairs and events.
function World:update() end

---The pairs that overlapped at the last update.
---@return hitmask.Pair[]
function World:pairs() end

---The last update's events.
---@param kind "began"|"ended"|"entered"|"exited"
---@return hitmask.Event[]
function World:events(kind) end

---The events of the members of bodies with report_members.
---@param kind "began"|"ended"
---@return hitmask.MemberEvent[]
function World:member_events(kind) end

---The details of a pair or a begin.
---@param a hitmask.Id
---@param b hitmask.Id
---@return hitmask.Contact?
function World:contact(a, b) end

---Brings the indexes up to date, as the next query would.
function World:sync() end

---The bodies at a point.
---@param point hitmask.Point
---@param filter? hitmask.Filter
---@return hitmask.Id[]
---@overload fun(self: hitmask.World, point_x: number, point_y: number, filter?: hitmask.Filter): hitmask.Id[]
function World:at_point(point, filter) end

---The bodies that overlap a shape.
---@param shape hitmask.Shape
---@param pose? hitmask.Pose
---@param filter? hitmask.Filter
---@return hitmask.Id[]
function World:overlapping(shape, pose, filter) end

---The bodies that a shape contains.
---@param shape hitmask.Shape
---@param pose? hitmask.Pose
---@param filter? hitmask.Filter
---@return hitmask.Id[]
function World:within(shape, pose, filter) end

---The body nearest to a shape.
---@param shape hitmask.Shape
---@param pose? hitmask.Pose
---@param limit? number
---@param filter? hitmask.Filter
---@return hitmask.BodyDistance?
function World:nearest(shape, pose, limit, filter) end

---The k nearest bodies, nearest first.
---@param shape hitmask.Shape
---@param pose? hitmask.Pose
---@param k integer
---@param limit? number
---@param filter? hitmask.Filter
---@return hitmask.BodyDistance[]
function World:nearest_k(shape, pose, k, limit, filter) end

---The first body that a ray hits.
---@param from hitmask.Point
---@param move hitmask.Point
---@param filter? hitmask.Filter
---@return hitmask.BodyHit?
---@overload fun(self: hitmask.World, from_x: number, from_y: number, move_x: number, move_y: number, filter?: hitmask.Filter): hitmask.BodyHit?
function World:ray(from, move, filter) end

---Whether a ray hits anything.
---@param from hitmask.Point
---@param move hitmask.Point
---@param filter? hitmask.Filter
---@return boolean
---@overload fun(self: hitmask.World, from_x: number, from_y: number, move_x: number, move_y: number, filter?: hitmask.Filter): boolean
function World:ray_any(from, move, filter) end

---Every body that a ray hits, earliest first.
---@param from hitmask.Point
---@param move hitmask.Point
---@param filter? hitmask.Filter
---@return hitmask.BodyHit[]
---@overload fun(self: hitmask.World, from_x: number, from_y: number, move_x: number, move_y: number, filter?: hitmask.Filter): hitmask.BodyHit[]
function World:ray_all(from, move, filter) end

---The first body that a moving shape hits.
---@param shape hitmask.Shape
---@param pose? hitmask.Pose
---@param move hitmask.Point
---@param filter? hitmask.Filter
---@return hitmask.BodyHit?
---@overload fun(self: hitmask.World, shape: hitmask.Shape, pose?: hitmask.Pose, move_x: number, move_y: number, filter?: hitmask.Filter): hitmask.BodyHit?
function World:sweep(shape, pose, move, filter) end

---Every body that a moving shape hits, earliest first.
---@param shape hitmask.Shape
---@param pose? hitmask.Pose
---@param move hitmask.Point
---@param filter? hitmask.Filter
---@return hitmask.BodyHit[]
---@overload fun(self: hitmask.World, shape: hitmask.Shape, pose?: hitmask.Pose, move_x: number, move_y: number, filter?: hitmask.Filter): hitmask.BodyHit[]
function World:sweep_all(shape, pose, move, filter) end

---World:ray for many rays. Each may skip a body of its own.
---@param starts hitmask.Points
---@param moves hitmask.Points
---@param filter? hitmask.BatchFilter
---@return (hitmask.BodyHit|false)[] hits
---@return integer hit_count
function World:ray_batch(starts, moves, filter) end

---World:sweep for many shapes.
---@param shapes hitmask.Shape|hitmask.Shape[]
---@param poses? hitmask.Poses
---@param moves hitmask.Points
---@param filter? hitmask.BatchFilter
---@return (hitmask.BodyHit|false)[] hits
---@return integer hit_count
function World:sweep_batch(shapes, poses, moves, filter) end

---The visibility polygon, as a fan that starts with the eye.
---@param eye hitmask.Point
---@param radius number
---@param options? hitmask.SightOptions
---@param filter? hitmask.Filter
---@return number[]
---@overload fun(self: hitmask.World, eye_x: number, eye_y: number, radius: number, options?: hitmask.SightOptions, filter?: hitmask.Filter): number[]
function World:sight(eye, radius, options, filter) end

---The outline of each body in the view.
---@param view? hitmask.Rectangle
---@param tolerance? number
---@param filter? hitmask.Filter
---@return {id: hitmask.Id, user: any, edges: number[]}[]
function World:edges(view, tolerance, filter) end

---Moves a body as far as it can go, sliding along what it hits.
---@param id hitmask.Id
---@param move hitmask.Point
---@param options? hitmask.SlideOptions
---@return hitmask.Slide
---@overload fun(self: hitmask.World, id: hitmask.Id, move_x: number, move_y: number, options?: hitmask.SlideOptions): hitmask.Slide
function World:slide(id, move, options) end

---What World:slide would give, perhaps with another shape or pose.
---@param id hitmask.Id
---@param move hitmask.Point
---@param options? hitmask.TrySlideOptions
---@return hitmask.Slide
---@overload fun(self: hitmask.World, id: hitmask.Id, move_x: number, move_y: number, options?: hitmask.TrySlideOptions): hitmask.Slide
function World:try_slide(id, move, options) end

---World:slide for each body in turn.
---@param ids hitmask.Id[]
---@param moves hitmask.Points
---@param options? hitmask.SlideOptions
---@return hitmask.Slide[]
function World:slide_batch(ids, moves, options) end

---Frees a body that is stuck.
---@param id hitmask.Id
---@param options? hitmask.SlideOptions
---@return hitmask.PushOut
function World:push_out(id, options) end

---Moves a crowd, and pushes its bodies apart.
---@param ids hitmask.Id[]
---@param moves? hitmask.Points
---@param options? {weights: number[]?, passes: integer?, walls: hitmask.Filter?}
---@return number[] positions
function World:separate(ids, moves, options) end

---Saves into the snapshot, or into a new one.
---@param snapshot? hitmask.Snapshot
---@return hitmask.Snapshot
function World:save(snapshot) end

---Goes back to a snapshot, user values included.
---@param snapshot hitmask.Snapshot
function World:restore(snapshot) end

---What the last restore changed in editable shapes.
---@return {shape: hitmask.Shape, region: hitmask.Box}[]
function World:restored_regions() end

---A hash of the state, to detect a desync.
---@return integer
function World:checksum() end

---The world in the portable byte format.
---@return string
function World:to_bytes() end

---@class hitmask.Map
---@field path string
---@field class_name string
---@field orientation "orthogonal"|"isometric"|"staggered"|"hexagonal"
---@field cell_size hitmask.Vec
---@field layers hitmask.Layer[]
---@field properties table<string, any>
local Map = {}

---A layer, by name, path or index.
---@param layer string|integer
---@return hitmask.Layer
function Map:layer(layer) end

---A layer as one seamless shape.
---@param layer string|integer
---@param options? hitmask.LayerOptions
---@return hitmask.Shape
function Map:shape(layer, options) end

---The upright box round a cell.
---@param column integer
---@param row integer
---@return hitmask.Box
function Map:cell_box(column, row) end

---The class of a global tile id, or "". Its flip bits are ignored.
---@param tile integer
---@return string
function Map:tile_class(tile) end

---The properties of a global tile id.
---@param tile integer
---@return table<string, any>
function Map:tile_properties(tile) end

---What was odd about the files so far.
---@return string[]
function Map:warnings() end

---The layer as one seamless shape.
---@param options? hitmask.LayerOptions
---@return hitmask.Shape
function Layer:shape(options) end

---An object, by name or index.
---@param which string|integer
---@return hitmask.MapObject
function Layer:object(which) end

---A cell's tile id, with its flip bits.
---@param column integer
---@param row integer
---@return integer
function Layer:get(column, row) end

---The cell behind a hit on the layer's shape.
---@param shape hitmask.Shape
---@param member? integer
---@param point hitmask.Point
---@return hitmask.Cell?
---@overload fun(self: hitmask.Layer, shape: hitmask.Shape, member?: integer, point_x: number, point_y: number): hitmask.Cell?
function Layer:trace(shape, member, point) end

---The cells of the layer's shape that overlap b.
---@param shape hitmask.Shape
---@param b hitmask.Shape
---@param at_b? hitmask.Pose
---@return hitmask.Cell[]
function Layer:overlapping(shape, b, at_b) end

---The object as a shape, where it lies in the map.
---@param options? hitmask.LayerOptions
---@return hitmask.Shape
function MapObject:shape(options) end

return hm
