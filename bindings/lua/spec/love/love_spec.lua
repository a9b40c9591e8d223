local hm = require("hitmask")
local support = require("support")
local like, fails = support.like, support.fails

local function file_data(path)
    return love.filesystem.newFileData(support.read(path), path)
end

local function render(draw)
    local canvas = love.graphics.newCanvas(200, 200)
    canvas:renderTo(draw)
    return canvas:newImageData()
end

describe("in LÖVE", function()
    local sheet = love.image.newImageData(file_data("art/hero_sheet.png"))
    local quad = love.graphics.newQuad(24, 0, 24, 32, sheet:getDimensions())

    it("a mask has the pixels of an ImageData in any format, a Quad or a grid's frame", function()
        local mask = hm.mask_from_image(sheet, quad)
        for i = 0, 24 * 32 - 1 do
            local x, y = i % 24, math.floor(i / 24)
            assert.are.equal(select(4, sheet:getPixel(24 + x, y)) > 0, mask:get(x, y))
        end
        assert.are.equal(mask:read(), hm.masks_from_sheet(sheet, { columns = 4, rows = 1 })[2]:read())
        local deep = love.image.newImageData(96, 32, "rgba16")
        deep:paste(sheet, 0, 0, 0, 0, 96, 32)
        local copy = hm.mask_new(96, 32)
        copy:write(0, 0, deep)
        assert.are.equal(hm.mask_from_image(sheet):read(), copy:read())
    end)

    it("what is drawn is what collides", function()
        local image = love.graphics.newImage(sheet)
        image:setFilter("nearest")
        local halved = love.graphics.newQuad(12, 0, 12, 16, 48, 16)
        local transform = love.math.newTransform(90, 110, -2, 2, 3, 4, 5, 0.1, -0.4)
        for _, arguments in ipairs({
            { image, quad, 100, 90, 0.7, -3, 2, 12, 16, 0.3, 0.2 },
            { image, quad, transform },
            { image, halved, 60.2, 30.1, 0.2, 5 },
            { image, quad, hm.transform({ x = 90, y = 60, angle = 1, sx = 2 }) },
        }) do
            local drawn = hm.mask_from_image(render(function() love.graphics.draw(unpack(arguments)) end))
            local painted = hm.mask_new(200, 200)
            painted:paint(hm.mask_from_image(sheet, arguments[2]), hm.pose(unpack(arguments)))
            local both = hm.shared(drawn, nil, painted).area
            assert.is_true(both > 1000 and drawn:count() + painted:count() - 2 * both < 10)
        end
    end)

    it("a released or wrong object is an error", function()
        local released, transform = sheet:clone(), love.math.newTransform()
        released:release()
        transform:release()
        fails("ImageData", hm.mask_from_image, released)
        fails("released", hm.pose, transform)
        fails("keeps no pixels", hm.mask_from_image, love.graphics.newImage(sheet))
        fails("not inside", hm.mask_from_image, sheet, love.graphics.newQuad(90, 0, 24, 32, 96, 32))
    end)

    it("the overlay follows the camera, and leaves the graphics state alone", function()
        local world = hm.world()
        world:add(hm.rect(1000, 0, 20, 20), nil, { still = true })
        local picture = render(function()
            love.graphics.push()
            love.graphics.scale(2)
            love.graphics.translate(-989.75, 10.25)
            hm.draw(world)
            hm.draw(hm.point(0, 0), 1050, 50)
            love.graphics.pop()
        end)
        like({ 0.4, 1, 0, 1 }, { picture:getPixel(20, 40), select(4, picture:getPixel(20, 40)),
            select(4, picture:getPixel(40, 40)), select(4, picture:getPixel(120, 120)) })
        assert.are.same({ 1, 1, 1, 1, 1 }, { love.graphics.getLineWidth(), love.graphics.getColor() })
    end)

    it("the manual's game runs", function()
        local level = support.read("tests/assets/fixtures/levels/platformer.lua"):gsub('"ground"', '"Ground"')
        assert(love.filesystem.write("level.lua", level))
        for _, name in ipairs({ "hero.png", "rock.png" }) do
            assert(love.filesystem.write(name, support.read("art/" .. name)))
        end
        local game = {}
        local sample = assert(loadstring(support.read("docs/lua.md"):match("```lua\n(.-)```")))
        setfenv(sample, setmetatable({ love = game }, { __index = _G }))()
        game.load()
        game.update(0.1)
        assert.is_true(hm.mask_from_image(render(game.draw)):count() > 100)
    end)

    it("a map's files, images and compressed cells are read by LÖVE", function()
        local level = dofile("tests/assets/fixtures/levels/platformer.lua")
        local folder = "tests/assets/fixtures/levels/"
        local cells = love.data.pack("string", "<" .. ("I4"):rep(8), unpack(level.layers[1].data))
        for _, compression in ipairs({ "zlib", "gzip" }) do
            level.layers[1].encoding, level.layers[1].compression = "base64", compression
            local compressed = love.data.compress("string", compression, cells)
            level.layers[1].data = love.data.encode("string", "base64", compressed)
            like(368, hm.load_map(level):shape("ground", { solid = "shapes_or_tiles" }):area())
        end
        for _, name in ipairs({ "platformer.lua", "tiles.png" }) do
            assert(love.filesystem.write(name, support.read(folder .. name)))
        end
        like(12, hm.load_map("platformer.lua"):shape("ground", { solid = "pixels", classes = "Spike" }):area())
        assert.are.equal(32, hm.mask_from_image("tiles.png"):width())
    end)
end)
