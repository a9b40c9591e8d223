-- Destructible ground: one editable mask, and a picture that is redrawn where the mask changes.
local hm = require("hitmask")

local Ground = {}
Ground.__index = Ground

function Ground.new(width, height)
    local hills = { width, height, 0, height }
    for x = 0, width, 8 do
        hills[#hills + 1] = x
        hills[#hills + 1] = 250 + 18 * math.sin(x / 70) + 6 * math.sin(x / 31)
    end
    local self = setmetatable({ mask = hm.mask_new(width, height) }, Ground)
    self.image = love.graphics.newImage(love.image.newImageData(width, height))
    self:redraw(self.mask:paint(hm.polygon(hills)))
    return self
end

function Ground:redraw(region)
    local patch = love.image.newImageData(region.width, region.height)
    patch:mapPixel(function(x, y)
        local shade = 0.9 + 0.2 * love.math.noise((region.x + x) / 40, (region.y + y) / 9)
        return 0.45 * shade, 0.32 * shade, 0.22 * shade, self.mask:get(region.x + x, region.y + y) and 1 or 0
    end)
    self.image:replacePixels(patch, 1, 1, region.x, region.y)
end

function Ground:dig(brush, x, y)
    local changed = self.mask:erase(brush, x, y)
    if changed then
        self:redraw(changed)
    end
end

return Ground
