function love.conf(t)
    for name in pairs(t.modules) do
        t.modules[name] = name == "physics" or name == "image" or name == "data"
    end
end
