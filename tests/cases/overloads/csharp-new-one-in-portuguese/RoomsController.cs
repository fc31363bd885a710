using Microsoft.AspNetCore.Mvc;

namespace Hotel.Api;

public class RoomsController : ControllerBase
{
    private readonly IRooms _rooms;

    public RoomsController(IRooms rooms)
    {
        _rooms = rooms;
    }

    /// <summary>Gets a room.</summary>
    [HttpGet("{id}")]
    public IActionResult Get(int id)
    {
        var room = _rooms.Find(id);
        return Ok(room);
    }

    [HttpDelete("{id}")]
    public IActionResult Delete(int id)
    {
        _rooms.Remove(id);
        return NoContent();
    }
}
