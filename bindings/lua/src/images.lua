-- Lets the calls that take pixels take LÖVE's ImageData, Quads and file names too.
local hm, private = ...

local function is_a(value, love_type)
    local kind = type(value)
    if kind ~= "table" and (kind ~= "userdata" or hm.is_shape(value)) then
        return false
    end
    local found, matches = pcall(function()
        return value:typeOf(love_type)
    end)
    return found and matches
end

local function decoded(image)
    if type(image) == "string" and love and love.image then
        return love.image.newImageData(image)
    elseif is_a(image, "Texture") then
        error("an Image keeps no pixels: give its ImageData, from love.image.newImageData", 0)
    end
    return image
end

local function rgba_copy(image, x, y, width, height)
    local copy = love.image.newImageData(width, height, "rgba8")
    copy:paste(image, 0, 0, x, y, width, height)
    return copy
end

-- The bytes go as a string, so that no pointer to a released ImageData can reach C.
---@param image hitmask.Image
---@return hitmask.Pixels
local function pixels_of(image)
    image = decoded(image)
    if not is_a(image, "ImageData") then
        return image
    end
    local width, height = image:getDimensions()
    if image:getFormat() ~= "rgba8" then
        image = rgba_copy(image, 0, 0, width, height)
    end
    return { data = image:getString(), width = width, height = height }
end
private.pixels_of = pixels_of

local mask_from_pixels, masks_from_pixels = hm.mask_from_image, hm.masks_from_sheet

local function mask_from_quad(image, quad, options)
    image = decoded(image)
    if not is_a(image, "ImageData") then
        error("a Quad needs an ImageData: for other pixels, give the option region", 0)
    end
    -- A Quad measures in its reference size, which differs from the image's at a high DPI.
    local image_width, image_height = image:getDimensions()
    local reference_width, reference_height = quad:getTextureDimensions()
    local scale_x, scale_y = image_width / reference_width, image_height / reference_height
    local x, y, width, height = quad:getViewport()
    x, y = math.floor(x * scale_x + 0.5), math.floor(y * scale_y + 0.5)
    width, height = math.floor(width * scale_x + 0.5), math.floor(height * scale_y + 0.5)
    if not (x >= 0 and y >= 0 and x + width <= image_width and y + height <= image_height) then
        error(("the Quad is not inside the image, which is %d x %d"):format(image:getDimensions()), 0)
    end
    local mask = mask_from_pixels(pixels_of(rgba_copy(image, x, y, width, height)), options)
    if scale_x == 1 and scale_y == 1 then
        return mask
    end
    return hm.group({ mask }, { { sx = 1 / scale_x, sy = 1 / scale_y } })
end

function hm.mask_from_image(image, quad, options)
    if is_a(quad, "Quad") then
        return mask_from_quad(image, quad, options)
    elseif quad ~= nil then
        options = quad
    end
    return mask_from_pixels(pixels_of(image), options)
end

function hm.masks_from_sheet(image, sheet, options)
    return masks_from_pixels(pixels_of(image), sheet, options)
end

local write_pixels = private.shape_methods.write

function private.shape_methods.write(mask, x, y, image, threshold)
    return write_pixels(mask, x, y, pixels_of(image), threshold)
end
